sources += files('action.c', 'chart.c', 'frame.c', 'glyph.c', 'ground.c', 'labels.c',
  'labels_draw.c', 'legend.c', 'lettering.c', 'margin.c', 'pen.c', 'pieces.c', 'png.c', 'roll.c',
  'room.c', 'shorten.c', 'sign.c', 'symbol.c', 'ways.c')
