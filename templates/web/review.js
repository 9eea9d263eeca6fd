// The parts of the review. Each takes the desk, and gives its elements and how many things it holds.
import {button, make} from "./page.js";

const list = (desk, name) => desk.review[name] ?? [];
const quote = text => text && make("blockquote", text);
const actions = (...buttons) => make("div.actions", buttons);
const alert = (lead, ...rest) => make("div.item.alert", make("b", lead), rest);
const sideName = (desk, id) => desk.review.sides[id] ?? id;

// The hexes that an event names, as a part of the map's story.
function trace({args}, kind) {
  const path = args?.path?.length > 1;
  return path || args?.hex ? [{hexes: path ? args.path : [args.hex], path, kind}] : [];
}

function tell(desk, event) {
  return [event.side && make("b", `${sideName(desk, event.side)}: `), event.text];
}

function showButton(desk, event) {
  const story = trace(event, "now");
  return story.length > 0 && button("Show", () => desk.map.tell(story));
}

const eventItem = (desk, event, kind = "div.item") =>
  make(`${kind}.beside`, make("div", tell(desk, event)), actions(showButton(desk, event)));

// A button that starts a ruling, in a draft. One whose text ends in a space has yet to be finished.
const ruleButton = (desk, label, text, about) =>
  desk.drafted && button(label, () => desk.rule(text, quote(about)));

const messageButtons = (desk, message) =>
  [button("Reply", () => desk.reply(message)), button("Dismiss", () => desk.act("dismiss", {id: message.id}))];

function proseItem(desk, {by, number, text, unread, message}) {
  return alert(by, unread?.length ? ` sent what could not be read: ${unread}` : " wrote, and it was not run:", quote(text),
               actions(ruleButton(desk, "Make it orders", `prose ${number}: `, text),
                       ruleButton(desk, "Answer in his report", `note ${by}: `, text),
                       ruleButton(desk, "Rule…", "", text), message && messageButtons(desk, message)));
}

function proposalItem(desk, {by, text, choices}) {
  return alert(by, " wrote this, and did not answer when asked what he meant:", quote(text),
               choices.map(({number, text}) =>
                 [make("p", text), actions(button("Adopt", () => desk.act("adopt", {id: number})))]));
}

function questionItem(desk, {number, by, unit, text, answer, new: fresh}) {
  const reply = (label, name) => name !== answer && button(label, () => desk.act(name, {id: number}));
  return make(answer ? "div.item.good" : fresh ? "div.item.alert" : "div.item",
    make("b", `Question ${number}${fresh ? "" : ", again"}.`), ` The plan of ${by}${unit ? ` for ${unit}` : ""} asks whether`, quote(text),
    make("p.quiet", answer ? `You have answered ${answer}.` : "Unanswered, it is no for this turn."),
    desk.drafted && actions(reply("Yes", "yes"), reply("No", "no")));
}

const needsAnswer = question => question.new && !question.answer;

function staffItem(desk, {side, count, fought}) {
  return alert(`The staff gave orders for the ${sideName(desk, side)},`, ` in the place of a general who is missing: ${count} in all.`,
               fought.length > 0 && ` They led to fighting at ${fought.join(", ")}.`);
}

function tableItem(desk, {battle, hex, due, results}) {
  return alert(`The battle at ${battle} is on the table`, due ? ` until ${due}, when the dice decide.` : ".",
    results.map(({side, by, text}) => [make("p", `${by} reports:`), quote(text),
                                       actions(button("Let it stand", () => desk.act("accept", {side})))]),
    actions(ruleButton(desk, "Decide it yourself", `battle at ${hex}: `)));
}

function matters(desk) {
  const {review} = desk, act = (label, name, {id}) => button(label, () => desk.act(name, {id}));
  return [
    review.table ? tableItem(desk, review.table) : review.question && alert("The turn has stopped for your answer.", quote(review.question),
      actions(ruleButton(desk, "Answer", `answer ${review.question_key}: `, review.question))),
    review.over && alert("Publishing this draft ends the game."),
    list(desk, "staff").map(staff => staffItem(desk, staff)),
    list(desk, "rulings").filter(ruling => !ruling.applied).map(ruling =>
      alert("A ruling no longer applies: ", ruling.text, make("p.quiet", ruling.effect),
            actions(button("Withdraw", () => desk.withdraw(ruling))))),
    list(desk, "plan_questions").filter(needsAnswer).map(question => questionItem(desk, question)),
    list(desk, "prose").filter(prose => !prose.ruled && !prose.asks).map(prose => proseItem(desk, prose)),
    list(desk, "proposals").map(proposal => proposalItem(desk, proposal)),
    list(desk, "held").map(held =>
      alert(`Held mail of ${held.by}`, ` (${held.reason}), from turn ${held.turn}${held.early ? ". Publish first, and admit it in that turn." : ""}`,
            quote(held.text),
            actions(act("Admit", "admit", held), act("Discard", "discard", held)))),
    list(desk, "messages").map(message => message.waits_for_umpire
      ? alert(message.from, ` writes to ${message.to}:`, quote(message.text),
              actions(act("Pass it on", "pass", message), act("Stop it", "stop", message)))
      : message.unanswered && !message.among_prose &&
        alert(message.from, " wrote to you:", quote(message.text), actions(messageButtons(desk, message)))),
    review.set_aside > 0 && alert("Mail that could not be acted on: ",
                                  `${review.set_aside}. It may hold orders; see “umpire inbox”.`),
    list(desk, "silent").map(person =>
      alert(person.name, ` (${sideName(desk, person.side)}) is silent: no orders, and not ready.`)),
    review.people.filter(person => person.relieved_by).map(person =>
      alert(person.name, ` (${sideName(desk, person.side)}) is relieved for his silence, and ${person.relieved_by} has his troops.`)),
    review.people.filter(person => person.bounce).map(person =>
      alert(`Mail to ${person.name} is failing: `, person.bounce)),
    list(desk, "urgent").map(event => eventItem(desk, event, "div.item.alert")),
  ].flat().filter(Boolean);
}

const generals = desk => desk.review.people.filter(person => person.role === "general");
const rank = (desk, person) => [sideName(desk, person.side), person.command].filter(Boolean).join(" · ");

function progress(desk) {
  return [make("h2", "Who has written"),
          generals(desk).map(person => make(person.progress === "ready" ? "div.item.good" : "div.item",
            make("b", person.name), person.progress && `: ${person.progress}`, make("p.quiet", rank(desk, person)))),
          actions(button("Preview the turn as it stands", () => desk.preview()))];
}

export function attention(desk) {
  const items = matters(desk), events = list(desk, "events");
  return {count: items.length, elements: [
    desk.review.publishes && make("p.item", `This draft will be published at ${desk.review.publishes}.`),
    items.length ? items : make("p.item.good", "Nothing needs you."),
    list(desk, "plan_questions").filter(question => !needsAnswer(question)).map(question => questionItem(desk, question)),
    desk.review.phase === "open" && progress(desk),
    events.length > 0 && make("details", make("summary", `The rest of the turn (${events.length})`),
                              events.map(event => eventItem(desk, event))),
  ]};
}

function orderStory(order, kind) {
  const story = (order.outcome ?? []).flatMap(event => trace(event, kind));
  const args = {hex: order.order?.to ?? order.order?.at};
  return story.length || kind !== "now" ? story : trace({args}, kind);
}

// A plan's steps as they were given, which is how rulings number them.
function planSteps(desk, {plan, place, stands}) {
  const line = lead => ({number, text}) => make("div.beside",
    make("p", `${number}. ${lead}${text}`, number === stands?.step && make("b", ` (${stands.status})`)),
    actions(ruleButton(desk, `Strike step ${number}`, `strike ${place} step ${number}`, text),
            ruleButton(desk, `Rewrite step ${number}`, `rewrite ${place} step ${number}: ${text} `)));
  return plan && [plan.steps.map(line("")), plan.contingencies.map(({when, steps, otherwise}) =>
    [steps.map(line(`If ${when}: `)), otherwise.map(line("Otherwise: "))])];
}

// The orders as they ran. Stepping draws each on the map, over those that came before it.
export function orders(desk) {
  const all = list(desk, "orders"), where = make("span.quiet");
  const mark = () => {
    items.forEach((item, i) => item.setAttribute("aria-current", i === desk.step ? "step" : "false"));
    where.textContent = all[desk.step] ? `Order ${desk.step + 1} of ${all.length}` : "Step through the turn";
  };
  const go = step => {
    desk.step = Math.max(0, Math.min(all.length - 1, step));
    mark();
    items[desk.step].scrollIntoView({block: "start"});
    desk.map.tell(all.slice(0, desk.step + 1).flatMap((order, i) => orderStory(order, i < desk.step ? "past" : "now")));
  };
  const items = all.map((order, i) => {
    const notes = [order.by, sideName(desk, order.side), order.carried && "carried over", order.ahead && "filed ahead"];
    const open = button(`${order.place ?? "Inserted"}. ${order.understood}`, () => go(i));
    open.className = "line";
    return make("div.item.order", open, make("p.quiet", notes.filter(Boolean).join(" · ")),
      order.outcome?.map(event => make(event.foreign ? "p.current.quiet" : "p.outcome", event.foreign && `Told to ${sideName(desk, event.side)}: `, event.text)),
      make("div.current", order.text !== order.understood && quote(order.text), planSteps(desk, order),
           actions(order.place && [ruleButton(desk, "Strike", `strike ${order.place}`, order.understood),
                                   ruleButton(desk, "Rewrite", `rewrite ${order.place}: ${order.understood} `),
                                   ruleButton(desk, "Move in the queue", `move ${order.place} before `, order.understood)])));
  });
  mark();
  return {count: all.length, elements: all.length === 0 ? make("p.item", "There are no orders.") : [
    make("div.stepper", button("Previous", () => go(desk.step - 1)), where, button("Next", () => go(desk.step + 1))),
    items,
  ]};
}

// A ruling is about the first battle in its hex, so a later one has no buttons for it.
function battleItem(desk, battle) {
  const {where, text, told, again, args: {hex}} = battle;
  const ruling = (label, result) => ruleButton(desk, label, `battle at ${hex}: ${result}`);
  return make("div.item", make("b", where), make("p", text),
    told.length > 0 && make("details", make("summary", "What each side is told"), told.map(event => make("p", tell(desk, event)))),
    actions(showButton(desk, battle), !again &&
      [ruling("Attacker wins", "attacker wins"), ruling("Defender wins", "defender wins"), ruling("Other…", ""),
       ruleButton(desk, "To the table", `table ${hex}`)]));
}

export function battles(desk) {
  const all = list(desk, "battles"), rolls = list(desk, "rolls").filter(roll => roll.listed);
  const none = desk.review.battles_unlisted
    ? "This draft was made under earlier rules, so any battles are told only with the orders." : "There are no battles.";
  return {count: all.length, elements: [
    all.length ? all.map(battle => battleItem(desk, battle)) : make("p.item", none),
    rolls.length > 0 && make("details", make("summary", `Dice (${rolls.length})`), rolls.map(roll =>
      make("div.item", `${roll.purpose} ${roll.subject}: `, make("b", roll.value), ` of ${roll.sides}`,
           actions(ruleButton(desk, "Change", `die ${roll.purpose} ${roll.subject}: `))))),
  ]};
}

export function rulings(desk) {
  const item = (ruling, kind) => make(kind, make("b", ruling.text), ruling.effect && make("p", ruling.effect),
    make("p.quiet", `${ruling.by}, because: ${ruling.reason}`), actions(button("Withdraw", () => desk.withdraw(ruling))));
  const now = list(desk, "rulings"), later = list(desk, "waiting");
  return {count: now.length + later.length, elements: [
    now.map(ruling => item(ruling, ruling.applied ? "div.item.good" : "div.item.alert")),
    later.length > 0 && [make("h2", "Waiting for their turn"), later.map(ruling => item(ruling, "div.item"))],
    now.length + later.length === 0 &&
      make("p.item", "There are no rulings. In a draft, drag a unit on the true map, choose a hex, or press Rule."),
  ]};
}

export function reports(desk) {
  const {phase, published} = desk.review;
  return {elements: generals(desk).length === 0 ? make("p.item", "No general has joined.") : generals(desk).map(person =>
    make("div.item", make("b", person.name), make("p.quiet", rank(desk, person)), actions(
      (phase === "open" || phase === "review") && button("Preview his next report", () => desk.read(person)),
      phase !== "setup" && button("His last report", () => desk.read(person, published)))))};
}
