// Reading and printing the options of passes.
#include "pass/options.h"

#include "support/map.h"

#include <errno.h>

static bool is_one_of(char c, const char *set) { return c && strchr(set, c); }

static bool has_one_of(Str text, const char *set) {
  for (size_t i = 0; i < text.size; i++)
    if (is_one_of(text.data[i], set)) return true;
  return false;
}

size_t option_text_span(Str text, const char *stops) {
  size_t depth = 0;
  char quote = 0;
  for (size_t i = 0; i < text.size; i++) {
    char c = text.data[i];
    if (quote)
      quote = c == quote ? 0 : quote;
    else if (!depth && is_one_of(c, stops))
      return i;
    else if (c == '"' || c == '\'')
      quote = c;
    else if (c == '{' || c == '(')
      depth++;
    else if ((c == '}' || c == ')') && depth)
      depth--;
  }
  return text.size + (depth || quote);
}

// Takes the text up to the first of `stops` off the front of `*text`, and that character with it.
static Str take_until(Str *text, const char *stops) {
  size_t span = option_text_span(*text, stops);
  Str taken = {text->data, MIN(span, text->size)};
  *text = str_skip(*text, MIN(span + 1, text->size));
  return taken;
}

// The text without the braces or quotes, if any, that enclose all of it.
static Str unwrap(Str text) {
  text = str_trim(text);
  if (text.size < 2) return text;
  Str inner = {text.data + 1, text.size - 2};
  char first = text.data[0], last = text.data[text.size - 1];
  if (first == '{' && last == '}' && option_text_span(inner, "}") == inner.size) return inner;
  return is_one_of(first, "\"'") && last == first && !memchr(inner.data, first, inner.size) ? inner : text;
}

// Finds `word` among words that have bars between them. Gives its position.
static bool find_choice(const char *choices, Str word, int *position) {
  *position = 0;
  for (Str rest = str(choices); rest.size; ++*position)
    if (str_equal(take_until(&rest, "|"), word)) return true;
  return false;
}

static bool parse_bool(UNUSED const Option *option, Str text, void *field, UNUSED Arena *arena) {
  int position = 1; // A name alone turns the option on.
  if (text.size && !find_choice("false|true|0|1|False|True|FALSE|TRUE", text, &position)) return false;
  *(bool *)field = position % 2;
  return true;
}

static void print_bool(Buffer *out, const Option *option, const void *field) {
  buffer_format(out, "%s=%s", option->name, *(const bool *)field ? "true" : "false");
}

static bool parse_integer(UNUSED const Option *option, Str text, void *field, Arena *arena) {
  const char *digits = arena_str(arena, text).data;
  char *end;
  errno = 0;
  *(int64_t *)field = strtoll(digits, &end, 0);
  return text.size && !errno && end == digits + text.size;
}

static void print_integer(Buffer *out, const Option *option, const void *field) {
  buffer_format(out, "%s=%ld", option->name, *(const int64_t *)field);
}

static bool parse_choice(const Option *option, Str text, void *field, UNUSED Arena *arena) {
  return find_choice(option->choices, text, field);
}

static void print_choice(Buffer *out, const Option *option, const void *field) {
  Str rest = str(option->choices);
  for (int i = 0; i < *(const int *)field; i++) take_until(&rest, "|");
  buffer_format(out, "%s=%S", option->name, take_until(&rest, "|"));
}

static bool parse_strings(UNUSED const Option *option, Str text, void *field, Arena *arena) {
  Strings *list = field;
  LOCAL_VEC(VEC(Str), items);
  vec_append(&items, *list);
  while (text.size) vec_push(&items, arena_str(arena, unwrap(take_until(&text, ","))));
  *list = (Strings){arena_copy(arena, items.items, items.size * sizeof(Str)), items.size};
  return true;
}

static void print_string(Buffer *out, Str text) {
  const char *format = has_one_of(text, "\"")                            ? "'%S'"
                       : has_one_of(text, "{}'")                         ? "\"%S\""
                       : has_one_of(text, "," WHITE_SPACE) || !text.size ? "{%S}"
                                                                         : "%S";
  buffer_format(out, format, text);
}

static void print_strings(Buffer *out, const Option *option, const void *field) {
  const Strings *list = field;
  if (!list->size) return;
  buffer_format(out, "%s={", option->name);
  FOR_EACH(item, *list) {
    if (item_index) buffer_char(out, ',');
    print_string(out, item);
  }
  buffer_char(out, '}');
}

static bool parse_text(UNUSED const Option *option, Str text, void *field, Arena *arena) {
  *(Str *)field = arena_str(arena, text);
  return true;
}

static void print_text(Buffer *out, const Option *option, const void *field) {
  buffer_format(out, "%s=", option->name);
  if (((const Str *)field)->size) print_string(out, *(const Str *)field);
}

static bool parse_integers(const Option *option, Str text, void *field, Arena *arena) {
  Ints *list = field;
  LOCAL_VEC(IntVec, items);
  vec_append(&items, *list);
  while (text.size) {
    vec_push(&items, 0);
    if (!parse_integer(option, unwrap(take_until(&text, ",")), &vec_last(&items), arena)) return false;
  }
  *list = (Ints){arena_copy(arena, items.items, items.size * sizeof(int64_t)), items.size};
  return true;
}

static void print_integers(Buffer *out, const Option *option, const void *field) {
  const Ints *list = field;
  if (!list->size) return;
  buffer_format(out, "%s=", option->name);
  FOR_EACH(item, *list) buffer_format(out, item_index ? ",%ld" : "{%ld", item);
  buffer_char(out, '}');
}

static const struct {
  const char *syntax;
  bool (*parse)(const Option *option, Str text, void *field, Arena *arena);
  void (*print)(Buffer *out, const Option *option, const void *field);
} kinds[] = {
    [OPTION_BOOL] = {"true|false", parse_bool, print_bool},
    [OPTION_INTEGER] = {"<integer>", parse_integer, print_integer},
    [OPTION_CHOICE] = {NULL, parse_choice, print_choice},
    [OPTION_STRINGS] = {"<string>,...", parse_strings, print_strings},
    [OPTION_STRING] = {"<string>", parse_text, print_text},
    [OPTION_INTEGERS] = {"<integer>,...", parse_integers, print_integers},
};

#define FOR_OPTIONS(option, options) for (const Option *option = (options); option && option->name; option++)

const char *option_syntax(const Option *option) {
  return option->choices ? option->choices : kinds[option->kind].syntax;
}

size_t options_count(const Option *options) {
  size_t count = 0;
  FOR_OPTIONS(option, options) count++;
  return count;
}

static bool set_option(const Option *option, Str value, void *state, Arena *arena) {
  return kinds[option->kind].parse(option, value, (char *)state + option->offset, arena);
}

void options_set_defaults(const Option *options, void *state, Arena *arena) {
  FOR_OPTIONS(option, options) set_option(option, str(option->initial), state, arena);
}

static const Option *find_option(const Option *options, Str name, Buffer *error) {
  Nearest nearest = {.wanted = name};
  FOR_OPTIONS(option, options)
    if (str_is(name, option->name)) return option;
  FOR_OPTIONS(option, options) nearest_offer(&nearest, str(option->name));
  buffer_format(error, "there is no option '%S'", name);
  if (nearest.best.size)
    buffer_format(error, "; did you mean '%S'?", nearest.best);
  else
    FOR_OPTIONS(option, options) buffer_format(error, option == options ? "; there are: %s" : ", %s", option->name);
  return NULL;
}

// A list that is given replaces its default, and grows if it is given again.
static void clear_list(const Option *option, void *state) {
  void *field = (char *)state + option->offset;
  if (option->kind == OPTION_STRINGS) *(Strings *)field = (Strings){0};
  if (option->kind == OPTION_INTEGERS) *(Ints *)field = (Ints){0};
}

// options ::= (name (`=` value)?)*, with white space between them
bool options_parse(const Option *options, Str text, void *state, Arena *arena, Buffer *error) {
  if (option_text_span(text, "") > text.size) {
    buffer_text(error, "a brace, parenthesis or quote is not closed");
    return false;
  }
  LOCAL_MAP(given);
  for (text = str_trim(text); text.size; text = str_trim(text)) {
    Str value = take_until(&text, WHITE_SPACE);
    const Option *option = find_option(options, take_until(&value, "="), error);
    if (!option) return false;
    if (map_add(&given, option)) clear_list(option, state);
    if (!set_option(option, unwrap(value), state, arena)) {
      buffer_format(error, "option '%s' takes %s, not '%S'", option->name, option_syntax(option), value);
      return false;
    }
  }
  return true;
}

void options_print(Buffer *out, const Option *options, const void *state) {
  FOR_OPTIONS(option, options) {
    buffer_char(out, option == options ? '{' : ' ');
    kinds[option->kind].print(out, option, (const char *)state + option->offset);
    if (!option[1].name) buffer_char(out, '}');
  }
}
