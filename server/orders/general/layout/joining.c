#include "orders/general/layout/joining.h"

#include <string.h>

#include "engine/plan/extend.h"
#include "orders/general/condition_words.h"
#include "orders/general/layout/colour.h"
#include "orders/general/subjects.h"

/* A heading, for as long as it governs. */
typedef struct {
    Statement *heading; /* NULL if there is none */
    gboolean used;      /* an order has been read with it */
    gboolean own;       /* it belongs to the force that was being ordered above it */
    gboolean loose;     /* a blank line follows it, so blank lines do not end it */
    gboolean inline_;   /* its first order is on its own line */
} Scope;

typedef struct {
    Parser *parser;
    Scope day;
    Scope rule;           /* a condition or a phase */
    Statement *last;      /* the order with which words that name no force go on; may be NULL */
    Position last_part;   /* of its latest sentence */
    gboolean diverted;    /* words since then have named something else that "it" could mean */
    Statement *failed;    /* since the last order, one that could not be read; or NULL */
    gboolean counts_days; /* a heading has said "Day 1" */
    guint forces;         /* how many have had orders */
    GHashTable *latest;   /* a force's id to the latest Statement that moves it, or failed to */
} Joining;

/* How a statement opens. */
typedef enum {
    LINK_NONE,
    LINK_SEQUEL,    /* then, once there, otherwise */
    LINK_CONDITION, /* if, on contact, be prepared to */
    LINK_PRONOUN,
} Link;

static Link
link_of(const Parser *parser, const Tokens *tokens)
{
    const Token *end = tokens->end;
    const Token *at = words_skip(parser->words, "chat.interjection", tokens->first, end);
    if (words_match(parser->words, "chat.sequel", at, end) > 0 ||
        words_match(parser->words, "chat.otherwise", at, end) > 0)
        return LINK_SEQUEL;
    if (condition_cue(at, end) != CUE_NONE ||
        words_match(parser->words, "heading.ready", at, end) > 0)
        return LINK_CONDITION;
    return words_match(parser->words, "chat.pronoun", at, end) > 0 ? LINK_PRONOUN : LINK_NONE;
}

static gboolean
refers_back(const Parser *parser, const Statement *statement)
{
    return words_find(parser->words, "chat.reference", statement->tokens->first,
                      statement->tokens->end) != NULL;
}

static gboolean
has_pronoun_subject(const Parser *parser, const Tokens *tokens)
{
    const Token *main = span_until(tokens->first, tokens->end, MARK_COMMA);
    return words_match(parser->words, "word.pronoun", tokens->first, tokens->end) > 0 ||
           words_match(parser->words, "word.pronoun", main, tokens->end) > 0;
}

static gboolean
names_force(const Statement *statement)
{
    return statement->sense == SENSE_ORDERS && !statement->borrows;
}

/* TRUE if its order says where a force goes. */
static gboolean
moves(const Line *line)
{
    return line->status == LINE_ACCEPTED && line->order->subject != NULL &&
           g_strcmp0(order_slot(line->order), SLOT_MOVE) == 0;
}

/* The last of the statement's lines that does, or NULL. */
static const Line *
find_move(const Statement *statement)
{
    const Line *found = NULL;
    EACH (const Line, line, statement->lines)
        found = moves(line) ? line : found;
    return found;
}

/* What parts a sentence from the next, once they are on one line. */
static const char *
joint_after(const char *text)
{
    return *text != '\0' && strchr(".!;,:", text[strlen(text) - 1]) != NULL ? " " : ". ";
}

static void
make_part(Statement *part, Statement *whole)
{
    g_ptr_array_set_size(part->lines, 0);
    part->sense = SENSE_ORDERS;
    part->whole = whole;
}

/* Puts the words of the headings in force before a statement's, or with `fresh` only of those that
 * no order has had yet. */
static void
append_headed(const Joining *joining, const Statement *statement, gboolean fresh, GString *text,
              GString *words)
{
    const Scope *scopes[] = {&joining->day, &joining->rule};
    for (gsize i = 0; i < G_N_ELEMENTS(scopes); i++) {
        const Statement *heading = scopes[i]->heading;
        if (heading == NULL || (fresh && scopes[i]->used))
            continue;
        gboolean phase = heading->heading.kind == HEADING_PHASE;
        if (heading->heading.words == NULL && !(phase && fresh))
            continue;
        g_string_append_printf(text, "%s ", heading->text);
        if (fresh && (phase || heading->heading.ready))
            g_string_append(words, phase ? "then " : "be prepared to ");
        else
            g_string_append_printf(words, "%s, ", heading->heading.words);
    }
    g_string_append(text, statement->text);
    g_string_append(words, statement->tokens->text);
}

/* Reads the statement as more of `whole`. `step`: it is the next item of a list of steps. */
static gboolean
join_words(Joining *joining, Statement *whole, Statement *statement, Link link, gboolean step)
{
    gboolean within = joining->rule.heading != NULL && joining->rule.used &&
                      joining->rule.heading->heading.kind == HEADING_CONDITION &&
                      link != LINK_CONDITION;
    const char *joints[] = {within                                       ? ", "
                            : (statement_ending(whole) & MARK_SEMICOLON) ? "; "
                                                                         : ". ",
                            ", "};
    g_autofree char *before = span_text(whole->tokens->first, whole->tokens->end);
    for (gsize i = 0; i < (link == LINK_NONE && !step ? 2 : 1); i++) {
        g_autoptr(GString) text = g_string_new(whole->text);
        g_autoptr(GString) words = g_string_new(before);
        g_string_append(text, joint_after(whole->text));
        g_string_append_printf(words, "%s%s", joints[i], step ? "then " : "");
        append_headed(joining, statement, TRUE, text, words);
        joining->parser->joined_at = link == LINK_NONE && !(step && statement->position.bullet) &&
                                             (i > 0 || statement->sense != SENSE_ORDERS)
                                         ? whole->tokens->end - whole->tokens->first
                                         : 0;
        gboolean read = statement_reread(joining->parser, whole, text->str, words->str,
                                         link != LINK_NONE && statement_is_for_umpire(whole));
        joining->parser->joined_at = 0;
        if (read) {
            make_part(statement, whole);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean
same_forces(const GPtrArray *a, const GPtrArray *b)
{
    return a != NULL && b != NULL && a->len == b->len && a->len > 0 &&
           memcmp(a->pdata, b->pdata, a->len * sizeof *a->pdata) == 0;
}

static gboolean
is_fresh(const Scope *scope)
{
    return scope->heading != NULL && !scope->used &&
           (scope->heading->heading.words != NULL || scope->heading->heading.kind == HEADING_PHASE);
}

/* TRUE for "Wait for the guns" and the like, which are more likely to put off the order before them
 * than to follow it. */
static gboolean
holds_back(Parser *parser, const Statement *statement)
{
    const Token *at = statement->tokens->first;
    const Token *end = statement->tokens->end;
    return !statement->position.bullet && span_find(at, end, "there") == NULL &&
           (words_match(parser->words, "chat.not_moving", at, end) > 0 ||
            (words_match(parser->words, "chat.hesitation", at, end) > 0 &&
             (!token_is(at, "but") || parser_finds_verb(parser, at, end))) ||
            (words_match(parser->words, "chat.holding_back", at, end) > 0 &&
             parser_match_verb(parser, at, end) > 0));
}

/* Reads "Do not move until dusk" as "not until dusk". */
static gboolean
join_delay(Joining *joining, Statement *whole, Statement *statement)
{
    const Token *at = statement->tokens->first;
    if (!words_take(joining->parser->words, "chat.not_moving", &at, statement->tokens->end) ||
        !token_is(at, "until|till|before"))
        return FALSE;
    g_autofree char *order = span_text(whole->tokens->first, whole->tokens->end);
    g_autofree char *not_until = g_strconcat(order, ". Not ", at->start, NULL);
    g_autofree char *when = g_strconcat(order, " when ", at[1].start, NULL);
    g_autofree char *text =
        g_strconcat(whole->text, joint_after(whole->text), statement->text, NULL);
    if (!statement_reread(joining->parser, whole, text, not_until, FALSE) &&
        !statement_reread(joining->parser, whole, text, when, FALSE))
        return FALSE;
    make_part(statement, whole);
    return TRUE;
}

/* Joins a statement that names no force to the order before it, if it plainly goes on from that. */
static gboolean
continue_last(Joining *joining, Statement *statement)
{
    Statement *last = joining->last;
    Position here = statement->position, above = joining->last_part;
    if (last == NULL || last->position.trial != here.trial || statement->reason == PROSE_QUESTION ||
        (joining->diverted && refers_back(joining->parser, statement)))
        return FALSE;
    gboolean headed = is_fresh(&joining->day) || is_fresh(&joining->rule);
    Link link = headed ? LINK_CONDITION : link_of(joining->parser, statement->tokens);
    gboolean beside = here.number == above.number;
    gboolean apart = here.paragraph != above.paragraph;
    gboolean listed = statement->given != NULL ? same_forces(statement->given, last->subjects)
                                               : joining->rule.used && here.bullet;
    if (statement->given != NULL && !listed && !beside && link != LINK_SEQUEL)
        return FALSE;
    if (link == LINK_NONE && !beside && !listed &&
        (apart || (here.bullet ? last->position.bullet : !(statement_ending(last) & MARKS_END))))
        return FALSE;

    if (link == LINK_NONE && statement->sense != SENSE_ORDERS &&
        colour_is_talk(joining->parser, statement))
        return FALSE;

    /* In a paragraph of its own, a condition may be meant for every order above it. */
    gboolean shared =
        apart && !listed && link == LINK_CONDITION && joining->forces > last->subjects->len;
    if (shared &&
        !parser_finds_verb(joining->parser, statement->tokens->first, statement->tokens->end))
        return FALSE;
    if (link == LINK_NONE && holds_back(joining->parser, statement))
        return join_delay(joining, last, statement);

    /* An order that is whole, and leaves the one above it standing, needs no joining. */
    const Line *move = find_move(statement);
    gboolean sound = statement->sense == SENSE_ORDERS;
    gboolean numbered =
        find_move(last) != NULL &&
        (here.counted ||
         (here.bullet && (g_ascii_isalnum(*statement->text) || *statement->text == '(')));
    gboolean stands = sound && !numbered && !statement_is_for_umpire(statement) &&
                      (move == NULL || !find_move(last));
    if (stands && link == LINK_NONE && listed && !refers_back(joining->parser, statement))
        return FALSE;
    gboolean step =
        link == LINK_NONE && !beside &&
        (move != NULL ? move->order->plan == NULL || move->order->verb->role == VERB_TASK
                      : listed && (numbered || (!sound && here.bullet)));
    if (!join_words(joining, last, statement, link, step) &&
        !(step && !sound && join_words(joining, last, statement, link, FALSE)))
        return FALSE;
    if (shared)
        last->doubt = statement;
    return TRUE;
}

/* The latest statement that moves the force, or a formation above it. */
static Statement *
find_latest(const Joining *joining, const char *id)
{
    Statement *found = NULL;
    for (const Entity *force = board_find(joining->parser->view->board, id);
         force != NULL && found == NULL; force = force->parent)
        found = g_hash_table_lookup(joining->latest, force->id);
    return found;
}

static gboolean
adds_to_plan(const Line *line)
{
    const Plan *plan = line->order->plan;
    const Step *first = plan != NULL ? each_item(plan->steps, 0) : NULL;
    return line->follows || (plan != NULL && (first == NULL || first->start != NULL));
}

/* TRUE if a later, plain order for the force leaves room for the earlier, which is for another
 * case.
 */
static gboolean
leaves_room(const Line *line, const Line *earlier)
{
    if (earlier == NULL || earlier->order == NULL || !order_is_contingent(earlier->order))
        return FALSE;
    g_autoptr(GPtrArray) steps = plan_all_steps(earlier->order->plan);
    g_autoptr(Plan) later = order_to_plan(line->order);
    const Step *first = each_item(later->steps, 0);
    return first != NULL && steps->len > 0 &&
           !order_same(first->order, ((const Step *)steps->pdata[0])->order);
}

/* Moves a line's order into the plan of an earlier line. */
static void
extend_line(const Parser *parser, Line *earlier, Line *line)
{
    if (!adds_to_plan(line)) { /* the contingency came first */
        Order *contingency = earlier->order;
        earlier->order = line->order;
        line->order = contingency;
    }
    order_extend(line->order, earlier->order, line->follows, parser->rules);
    order_free(earlier->order);
    earlier->order = g_steal_pointer(&line->order);
    g_autofree char *text = earlier->text;
    g_autofree char *note = earlier->message;
    earlier->text = g_strjoin(joint_after(text), text, line->text, NULL);
    earlier->message =
        note != NULL ? g_strjoin(" ", note, line->message, NULL) : g_strdup(line->message);
    g_autoptr(GError) error = NULL;
    if (earlier->order->plan != NULL && !plan_check_limits(earlier->order->plan, &error)) {
        g_clear_pointer(&earlier->order, order_free);
        g_free(earlier->message);
        earlier->message = g_strdup(error->message);
        earlier->status = LINE_REFUSED;
    }
}

/* Notes the forces that a statement moves, and any statement above to whose plan it adds. */
static void
note_forces(Joining *joining, Statement *statement)
{
    const Statement *rule = joining->rule.heading;
    gboolean phase = rule != NULL && rule->heading.kind == HEADING_PHASE;
    EACH (Line, line, statement->position.trial ? NULL : statement->lines) {
        const char *force = line->order != NULL ? line->order->subject : NULL;
        Statement *above = force != NULL ? find_latest(joining, force) : NULL;
        if (above == statement)
            continue;
        if (line->follows && joining->failed != NULL && line_index == 0)
            statement->doubt = joining->failed;
        if (phase && above == NULL)
            statement->doubt = rule; /* nothing says when that phase begins */
        if (!moves(line))
            continue;
        statement->position.counted = above != NULL && (phase || statement->position.counted);
        const Line *move = above != NULL ? find_move(above) : NULL;
        if (above != NULL &&
            (statement->position.counted || adds_to_plan(line) || leaves_room(line, move))) {
            if (move == NULL)
                statement->doubt = above;
            else
                statement->whole = above;
        }
        const Entity *entity = board_find(joining->parser->view->board, force);
        joining->forces += g_hash_table_insert(joining->latest, entity->id, statement);
    }
}

/* Moves each order that adds to a plan into the line that holds the plan. */
static void
merge_lines(const Parser *parser, GPtrArray *statements)
{
    g_autoptr(GHashTable) plans = g_hash_table_new(NULL, NULL); /* Entity to Line */
    EACH (Statement, statement, statements) {
        for (guint i = 0; i < statement->lines->len && !statement->position.trial; i++) {
            Line *line = statement->lines->pdata[i];
            if (!moves(line))
                continue;
            Entity *force = board_find(parser->view->board, line->order->subject);
            Line *earlier = statement->whole != NULL ? g_hash_table_lookup(plans, force) : NULL;
            line->follows = line->follows || statement->position.counted;
            if (earlier != NULL && earlier->order != NULL &&
                (adds_to_plan(line) || leaves_room(line, earlier))) {
                extend_line(parser, earlier, line);
                g_ptr_array_remove_index(statement->lines, i--);
            } else {
                g_hash_table_insert(plans, force, line);
            }
        }
        if (statement_directs(statement, DIRECTIVE_TURN, DIRECTIVE_TURN))
            g_hash_table_remove_all(plans);
    }
}

/* "If it is held, 4th Armored goes round" needs the words of the force's order for its "it". */
static gboolean
continue_named(Joining *joining, Statement *statement)
{
    const Line *move = find_move(statement);
    Statement *above = move != NULL ? find_latest(joining, move->order->subject) : NULL;
    return above != NULL && above->sense == SENSE_ORDERS && !statement->position.trial &&
           adds_to_plan(move) && refers_back(joining->parser, statement) &&
           same_forces(above->subjects, statement->subjects) &&
           join_words(joining, above, statement, LINK_CONDITION, FALSE);
}

/* Reads a statement with the headings above it. One that they cannot govern is left in doubt. */
static void
apply_headings(Joining *joining, Statement *statement)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) words = g_string_new(NULL);
    append_headed(joining, statement, FALSE, text, words);
    if (text->len == strlen(statement->text) ||
        statement_reread(joining->parser, statement, text->str, words->str,
                         statement_is_for_umpire(statement)))
        return;
    const Scope *scope = joining->rule.heading != NULL ? &joining->rule : &joining->day;
    if (statement->sense == SENSE_ORDERS)
        statement->doubt = scope->heading;
}

/* A heading that has governed an order has no more to say. */
static void
use_heading(Scope *scope, const Statement *statement, gboolean own)
{
    if (scope->heading == NULL ||
        (statement->doubt == scope->heading && scope->heading->heading.kind != HEADING_PHASE))
        return;
    scope->own = scope->used ? scope->own : own;
    scope->used = TRUE;
    g_ptr_array_set_size(scope->heading->lines, 0);
    scope->heading->sense = SENSE_COURTESY;
}

/* Ends a condition or phase where its paragraph or list ends, or the force that it was for. */
static void
close_rule(Joining *joining, Statement *statement, const Statement *before)
{
    Scope *rule = &joining->rule;
    if (rule->heading == NULL)
        return;
    Position here = statement->position;
    gboolean apart = here.paragraph != before->position.paragraph;
    gboolean condition = rule->heading->heading.kind == HEADING_CONDITION;
    gboolean other = names_force(statement) || statement->sense == SENSE_SUBJECT;
    if (before == rule->heading) {
        rule->loose = apart && !here.bullet;
        rule->inline_ = !here.first;
    } else if (!condition || !here.first) {
        return;
    } else if ((rule->own && other) || (apart && !rule->loose && !here.bullet &&
                                        !(statement_ending(before) & MARK_COLON))) {
        *rule = (Scope){0};
    } else if (rule->inline_ && (rule->own || apart || !rule->heading->position.leads ||
                                 rule->heading->position.bullet)) {
        *rule = (Scope){0};
    } else if (other && (rule->inline_ || (before->position.bullet && !here.bullet &&
                                           statement->sense == SENSE_ORDERS))) {
        statement->doubt = rule->heading; /* it may or may not be under it */
    }
}

static void
open_heading(Joining *joining, Statement *statement)
{
    /* Below "Day 1" the days are counted from now, and otherwise from the campaign's start. */
    int day = statement->heading.day;
    joining->counts_days = joining->counts_days || day == 1;
    if (day > 0 && joining->counts_days && statement->heading.words != NULL) {
        g_free(statement->heading.words);
        statement->heading.words =
            day > 1 ? g_strdup_printf("in %d day%s", day - 1, day > 2 ? "s" : "") : NULL;
    }
    Heading heading = statement->heading;
    joining->rule = (Scope){0};
    if (heading.kind == HEADING_DAY)
        joining->day = (Scope){.heading = statement};
    else if (heading.kind < HEADING_TASKS)
        joining->rule = (Scope){.heading = statement};
    if (heading.kind > HEADING_TASKS)
        joining->last = NULL;
    if (heading.kind >= HEADING_TASKS || (heading.kind == HEADING_DAY && heading.words == NULL))
        use_heading(&(Scope){.heading = statement}, statement, FALSE);
}

/* Words that are no order end the one above, if they turn to a force. Returns that force, if they
 * open with it. */
static GPtrArray *
pass_over(Joining *joining, Statement *statement)
{
    Parser *parser = joining->parser;
    const Token *end = statement->tokens->end;
    const Token *at = words_skip(parser->words, "chat.titling", statement->tokens->first, end);
    joining->diverted = joining->diverted || parser_finds_name(parser, at, end);
    if (statement->sense == SENSE_REFUSED || statement->reason == PROSE_CONDITION)
        joining->failed = statement;
    if (statement_ending(statement) & MARK_COLON)
        joining->last = NULL;
    for (const Token *word = at; word < end; word++) {
        if (subjects_open(parser, word, end) && !token_is_small_word(word))
            joining->last = NULL;
    }
    g_autoptr(GPtrArray) forces = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    if (at == end || subjects_match(parser, at, end) == 0)
        return NULL;
    at = subjects_read(parser, (Stretch){at, at + 1, end, NULL}, forces, &error);
    gboolean tells = words_match(parser->words, "chat.state", at, end) > 0 &&
                     words_match(parser->words, "chat.bidding", at, end) == 0;
    EACH (const Entity, force, tells ? NULL : forces)
        g_hash_table_insert(joining->latest, force->id, statement);
    return error == NULL && tells ? g_steal_pointer(&forces) : NULL;
}

/* Puts a further sentence into the readings of an order that he is to be asked about, as for a name
 * that fits two forces. */
static gboolean
continue_question(Joining *joining, Statement *statement)
{
    Statement *asked = joining->failed;
    const Line *line = asked != NULL ? each_item(asked->lines, 0) : NULL;
    if (line == NULL || line->readings == NULL || statement->sense == SENSE_ORDERS ||
        asked->position.paragraph != statement->position.paragraph ||
        link_of(joining->parser, statement->tokens) == LINK_NONE)
        return FALSE;
    g_autofree char *before = span_text(asked->tokens->first, asked->tokens->end);
    g_autofree char *words = g_strconcat(before, ". ", statement->tokens->text, NULL);
    g_autofree char *text =
        g_strconcat(asked->text, joint_after(asked->text), statement->text, NULL);
    g_autoptr(Statement) both =
        statement_new(joining->parser, text, words, asked->position, asked->given);
    const Line *question = each_item(both->lines, 0);
    if (question == NULL || question->readings == NULL ||
        g_strcmp0(question->message, line->message) != 0)
        return FALSE;
    Statement old = *asked;
    *asked = *both;
    *both = old;
    make_part(statement, asked);
    return TRUE;
}

/* Reads "Lobau: the same" with the words of the order above it. */
static void
repeat_last(const Joining *joining, Statement *statement)
{
    Parser *parser = joining->parser;
    const Tokens *words = statement->tokens;
    const Token *ditto = words_find(parser->words, "chat.ditto", words->first, words->end);
    if (joining->last == NULL || ditto == NULL || ditto == words->first ||
        ditto + words_match(parser->words, "chat.ditto", ditto, words->end) != words->end ||
        words->first + subjects_match(parser, words->first, ditto) != ditto)
        return;
    const Tokens *above = joining->last->tokens;
    const Token *order = above->first + subjects_match(parser, above->first, above->end);
    g_autofree char *name = span_text(words->first, ditto);
    g_autofree char *both = g_strconcat(name, ": ", order->start, NULL);
    if (order > above->first)
        statement_reread(parser, statement, statement->text, both, FALSE);
}

static void
join_statement(Joining *joining, Statement *statement)
{
    repeat_last(joining, statement);
    if (continue_question(joining, statement))
        return;
    gboolean named = names_force(statement);
    gboolean unsure = statement->doubt != NULL;
    gboolean joined =
        !unsure && (named ? continue_named(joining, statement) : continue_last(joining, statement));
    if (!joined && !unsure)
        apply_headings(joining, statement);
    if (statement->sense != SENSE_ORDERS)
        return;
    gboolean own = joined || (statement->borrows && !joining->rule.used && joining->last != NULL);
    joining->last = joined ? statement->whole : statement;
    note_forces(joining, joining->last);
    use_heading(&joining->day, statement, own);
    use_heading(&joining->rule, statement, own);
    joining->last_part = statement->position;
    joining->diverted = FALSE;
    joining->failed = NULL;
}

void
joining_make_plans(Parser *parser, GPtrArray *statements)
{
    g_autoptr(GHashTable) latest = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) topic = NULL; /* the force of which the sentence before has told */
    Joining joining = {.parser = parser, .latest = latest};
    EACH (Statement, statement, statements) {
        if (parser_is_spent(parser))
            return;
        const Statement *before = each_item(statements, statement_index - 1);
        close_rule(&joining, statement, before);
        /* Under a heading, "it" is the force last ordered and not the whole. */
        if (topic == NULL && joining.last != NULL && statement->given != NULL &&
            statement->tokens != NULL && !joining.last->borrows &&
            joining.last->position.paragraph == statement->position.paragraph &&
            has_pronoun_subject(parser, statement->tokens))
            topic = g_ptr_array_ref(joining.last->subjects);
        if (topic != NULL && statement->tokens != NULL && !names_force(statement) &&
            !token_is(statement->tokens->first, "you|your") &&
            (link_of(parser, statement->tokens) == LINK_PRONOUN ||
             refers_back(parser, statement))) {
            g_clear_pointer(&statement->given, g_ptr_array_unref);
            statement->given = g_ptr_array_ref(topic);
            statement_reread(parser, statement, statement->text, statement->tokens->text, FALSE);
        }
        g_clear_pointer(&topic, g_ptr_array_unref);
        if (statement->heading.kind == HEADING_DAY && before != NULL &&
            statement_directs(before, DIRECTIVE_TURN, DIRECTIVE_TURN))
            g_clear_pointer(&statement->heading.words, g_free); /* it only names that turn */
        if (statement->heading.kind != HEADING_NONE) {
            open_heading(&joining, statement);
        } else if (statement_directs(statement, DIRECTIVE_TURN, DIRECTIVE_TURN)) {
            g_hash_table_remove_all(latest);
            joining = (Joining){.parser = parser, .latest = latest};
        } else if (statement->sense == SENSE_DIRECTIVE) {
            gboolean cancels =
                statement_directs(statement, DIRECTIVE_CANCEL_ALL, DIRECTIVE_CANCEL_ORDER);
            const Statement *day = joining.day.heading;
            statement->doubt = joining.rule.heading != NULL ? joining.rule.heading
                               : cancels && day != NULL && day->heading.words != NULL ? day
                                                                                      : NULL;
            if (cancels)
                g_hash_table_remove_all(latest);
            joining.last = NULL;
        } else if (statement->sense == SENSE_SUBJECT) {
            if (!same_forces(statement->subjects,
                             joining.last != NULL ? joining.last->subjects : NULL))
                joining.last = NULL;
        } else if (statement->tokens != NULL && statement->sense != SENSE_COURTESY) {
            if (before != NULL && before->tokens != NULL && before->sense >= SENSE_REFUSED &&
                before->position.paragraph == statement->position.paragraph)
                colour_lend_place(parser, statement, before);

            join_statement(&joining, statement);
            if (statement->sense != SENSE_ORDERS)
                topic = pass_over(&joining, statement);
        }
    }
    merge_lines(parser, statements);
}
