// Mutations of the generic form, which spells out every type. Replacing all copies of a token keeps the program
// consistent, and so gets past the verifier; replacing one tests the verifier.
#include "mutation.h"

#include <ctype.h>

typedef enum Kind {
  KIND_OTHER,
  KIND_SCALAR,  // `f32`, as a type of its own
  KIND_ELEMENT, // `f32`, in a shaped or complex type
  KIND_SHAPED,  // `vector<`
  KIND_SIZE,    // `4x`, `[4]x`, `?x`
  KIND_BUFFER,  // the `>` of a tensor or memref that has nothing after its element
  KIND_INTEGER,
  KIND_FLOAT,
  KIND_WORD, // an enum's case, a boolean, an affine operator or variable
  KIND_OP,   // an op's name, in quotes
} Kind;

typedef struct Token {
  Kind kind;
  MlirStringRef text;
} Token;

typedef struct Tokens {
  Token *items;
  size_t count;
} Tokens;

#define INTEGERS "i1|i2|i8|i16|i24|i32|i64|i65|i128|i0|index|index|si8|ui32"
#define FLOATS "f16|bf16|f32|f64|f80|f128|tf32|f8E5M2|f8E4M3FN|f8E8M0FNU|f4E2M1FN"
#define OTHER_TYPES "complex<f32>|complex<i8>|vector<2xf32>|vector<i32>|!llvm.ptr|!t.opaque|memref<2xf32>|none"
#define HUGE_NUMBERS "2147483647|4294967296|4611686018427387904|9223372036854775807"

static const char *const wrappers[] = {"vector<",     "vector<1x", "vector<4x", "vector<[2]x",
                                       "vector<2x3x", "tensor<",   "tensor<0x", "tensor<4x",
                                       "tensor<?x2x", "tensor<*x", "memref<?x", "complex<"};
static const char *const layouts[] = {
    ", 1>",
    ", \"far\">",
    ", #t.space>",
    ", strided<[]>>",
    ", strided<[?], offset: ?>>",
    ", strided<[-1], offset: 7>>",
    ", strided<[0]>>",
    ", strided<[?, ?], offset: ?>>",
    ", strided<[?, 1]>>",
    ", strided<[9223372036854775807, 2], offset: 9223372036854775807>>",
    ", strided<[?, ?, 1], offset: 3>>",
    ", affine_map<(d0) -> (d0 floordiv 2, d0 mod 2)>>",
    ", affine_map<(d0, d1) -> (d1, d0)>>",
    ", affine_map<(d0, d1)[s0] -> (d0 * s0 + d1 mod 3)>>",
};
// Words that may stand for each other.
static const char *const families[] = {
    "|true|false|",
    "|d0|d1|d2|s0|s1|",
    "|floordiv|ceildiv|mod|",
    "|parallel|reduction|",
    "|public|private|nested|",
    "|add|mul|minui|minsi|minnumf|maxui|maxsi|maxnumf|and|or|xor|minimumf|maximumf|",
    "|cast_signed|cast_unsigned|",
};

static bool is_word_part(char c) { return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '$'; }

static bool is_among(MlirStringRef word, const char *words) {
  const char *at = memmem(words, strlen(words), word.data, word.length);
  for (; at; at = memmem(at + 1, strlen(at + 1), word.data, word.length))
    if (at > words && at[-1] == '|' && at[word.length] == '|') return true;
  return false;
}

static const char *family_of(MlirStringRef word) {
  for (size_t i = 0; i < LENGTH(families); i++)
    if (is_among(word, families[i])) return families[i];
  return NULL;
}

static size_t word_length(const char *text) {
  size_t length = 0;
  while (is_word_part(text[length])) length++;
  return length;
}

static Token token_of(Kind kind, const char *text, size_t length) {
  return (Token){kind, mlirStringRefCreate(text, length)};
}

static Token scan_word(const char *text, Kind previous) {
  MlirStringRef word = mlirStringRefCreate(text, word_length(text));
  bool opens = text[word.length] == '<';
  if (opens && is_among(word, "|vector|tensor|memref|complex|")) return token_of(KIND_SHAPED, text, word.length + 1);
  if (is_among(word, "|" INTEGERS "|" FLOATS "|"))
    return (Token){previous == KIND_SHAPED || previous == KIND_SIZE ? KIND_ELEMENT : KIND_SCALAR, word};
  return (Token){family_of(word) ? KIND_WORD : KIND_OTHER, word};
}

static Token scan(const char *text, Kind previous) {
  size_t size = strspn(text, "0123456789[]?*");
  if ((previous == KIND_SHAPED || previous == KIND_SIZE) && size && text[size] == 'x')
    return token_of(KIND_SIZE, text, size + 1);
  if (*text == '>' && previous == KIND_ELEMENT) return token_of(KIND_BUFFER, text, 1);
  if (isalpha((unsigned char)*text)) return scan_word(text, previous);
  size_t length = 1 + word_length(text + 1);
  if (isdigit((unsigned char)text[*text == '-'])) {
    if (!memchr(text, '.', length)) return token_of(KIND_INTEGER, text, length);
    return token_of(KIND_FLOAT, text, 1 + strspn(text + 1, "0123456789.eE+-"));
  }
  if (*text == '"' && !strncmp(text + length, "\"(", 2)) return token_of(KIND_OP, text, length + 1);
  return token_of(KIND_OTHER, text, strchr("%^#!@", *text) ? length : 1);
}

static Tokens tokens_of(const char *text) {
  Tokens tokens = {.items = malloc((strlen(text) + 1) * sizeof(Token))};
  for (Kind previous = KIND_OTHER; *text;) {
    Token token = scan(text, previous);
    tokens.items[tokens.count++] = token;
    text += token.text.length;
    previous = token.kind;
  }
  return tokens;
}

// The position of a token of that kind, or the count.
static size_t pick(Tokens tokens, Kind kind) {
  size_t chosen = tokens.count, seen = 0;
  for (size_t i = 0; i < tokens.count; i++)
    if (tokens.items[i].kind == kind && one_in(++seen)) chosen = i;
  return chosen;
}

// The op names met so far, by their hash.
static char op_names[OP_CLASSES][64];

static void remember_op_names(Tokens tokens) {
  for (size_t i = 0; i < tokens.count; i++) {
    MlirStringRef name = tokens.items[i].text;
    if (tokens.items[i].kind == KIND_OP)
      (void)snprintf(op_names[hash_of(name) % OP_CLASSES], sizeof *op_names, "%.*s", SPELL(name));
  }
}

static MlirStringRef op_of_same_dialect(MlirStringRef name) {
  size_t prefix = strcspn(name.data, ".(") + 1, start = random_below(OP_CLASSES);
  for (size_t i = 0; i < OP_CLASSES; i++) {
    const char *other = op_names[(start + i) % OP_CLASSES];
    if (!strncmp(other, name.data, prefix)) return ref(other);
  }
  return name;
}

static MlirStringRef one_of(const char *words) { return one_word_of(ref(words), '|'); }

static MlirStringRef other_type(MlirStringRef type) {
  if (one_in(8)) return one_of(INTEGERS "|" FLOATS "|" OTHER_TYPES);
  return one_of(is_among(type, "|" FLOATS "|") ? FLOATS : INTEGERS);
}

static void write_size(FILE *out) {
  if (one_in(6)) return;
  MlirStringRef size = one_of(one_in(4) ? HUGE_NUMBERS : "0|0|1|1|1|2|3|4|7|?|?|?|*");
  bool is_scalable = one_in(5);
  (void)fprintf(out, "%s%.*s%sx", is_scalable ? "[" : "", SPELL(size), is_scalable ? "]" : "");
}

static void write_replacement(FILE *out, Token token) {
  MlirStringRef text = ref("");
  switch (token.kind) {
  case KIND_SCALAR:
    if (one_in(3))
      (void)fprintf(out, "%s%.*s>", ONE_OF(wrappers), SPELL(token.text));
    else
      text = other_type(token.text);
    break;
  case KIND_SHAPED:
    if (one_in(4)) {
      text = one_of("vector<|tensor<|memref<");
      break;
    }
    (void)fprintf(out, "%.*s", SPELL(token.text));
    write_size(out);
    break;
  case KIND_ELEMENT: text = other_type(token.text); break;
  case KIND_SIZE: write_size(out); break;
  case KIND_BUFFER: text = ref(ONE_OF(layouts)); break;
  case KIND_INTEGER: text = one_of("0|0|1|1|2|3|5|-1|-1|-2|64|-128|-9223372036854775808|" HUGE_NUMBERS); break;
  case KIND_FLOAT: text = one_of("0.0|-0.0|1.0|-1.0|1.0e38|1.0e-45|1.0e308|0x7F800000|0x7FC00000"); break;
  case KIND_WORD: text = one_of(family_of(token.text)); break;
  default: text = op_of_same_dialect(token.text);
  }
  (void)fprintf(out, "%.*s", SPELL(text));
}

typedef enum Reach {
  REACH_ONE,       // only the chosen token
  REACH_SAME_TYPE, // its copies in the same shaped type
  REACH_ALL,       // its copies of the same kind
  REACH_WIDE,      // also a scalar as an element, and a size as a number
} Reach;

typedef struct Change {
  Tokens tokens;
  size_t chosen;
  Reach reach;
  MlirStringRef replacement;
} Change;

// The text from the start of the shaped type around a token to its first `>`.
static MlirStringRef type_around(Tokens tokens, size_t position) {
  while (position && tokens.items[position].kind != KIND_SHAPED) position--;
  const char *start = tokens.items[position].text.data;
  return mlirStringRefCreate(start, strcspn(start, ">"));
}

static bool is_at_same_place(Tokens tokens, size_t a, size_t b) {
  MlirStringRef first = type_around(tokens, a), second = type_around(tokens, b);
  return mlirStringRefEqual(first, second) &&
         tokens.items[a].text.data - first.data == tokens.items[b].text.data - second.data;
}

static MlirStringRef without_x(MlirStringRef size) { return mlirStringRefCreate(size.data, size.length - 1); }

// The text that the token at `position` gets.
static MlirStringRef changed_text(const Change *change, size_t position) {
  Token token = change->tokens.items[position], chosen = change->tokens.items[change->chosen];
  if (position == change->chosen) return change->replacement;
  if (change->reach == REACH_ONE) return token.text;
  if (change->reach == REACH_WIDE && chosen.kind == KIND_SIZE && token.kind == KIND_INTEGER &&
      isdigit((unsigned char)*change->replacement.data) && mlirStringRefEqual(without_x(chosen.text), token.text))
    return without_x(change->replacement);
  if (!mlirStringRefEqual(token.text, chosen.text)) return token.text;
  if (token.kind != chosen.kind) return change->reach == REACH_WIDE && token.kind ? change->replacement : token.text;
  if (change->reach == REACH_SAME_TYPE && !is_at_same_place(change->tokens, position, change->chosen))
    return token.text;
  return change->replacement;
}

static const struct Mutation {
  Kind kind;
  Reach reach;
} mutations[] = {
    {KIND_SCALAR, REACH_WIDE},  {KIND_SCALAR, REACH_ALL},        {KIND_ELEMENT, REACH_WIDE},
    {KIND_ELEMENT, REACH_WIDE}, {KIND_ELEMENT, REACH_SAME_TYPE}, {KIND_SHAPED, REACH_SAME_TYPE},
    {KIND_SHAPED, REACH_ALL},   {KIND_SIZE, REACH_SAME_TYPE},    {KIND_SIZE, REACH_ALL},
    {KIND_SIZE, REACH_WIDE},    {KIND_SIZE, REACH_WIDE},         {KIND_BUFFER, REACH_SAME_TYPE},
    {KIND_BUFFER, REACH_ALL},   {KIND_INTEGER, REACH_ONE},       {KIND_INTEGER, REACH_ONE},
    {KIND_INTEGER, REACH_ONE},  {KIND_INTEGER, REACH_ALL},       {KIND_FLOAT, REACH_ONE},
    {KIND_WORD, REACH_ONE},     {KIND_WORD, REACH_ONE},          {KIND_OP, REACH_ONE},
};

static char *apply(const Change *change) {
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  for (size_t i = 0; i < change->tokens.count; i++) {
    MlirStringRef piece = changed_text(change, i);
    (void)fwrite_unlocked(piece.data, 1, piece.length, out);
  }
  (void)fclose(out);
  return text;
}

char *mutate_text(const char *text) {
  Change change = {.tokens = tokens_of(text)};
  remember_op_names(change.tokens);
  change.chosen = change.tokens.count;
  for (size_t attempts = 2 * LENGTH(mutations); change.chosen == change.tokens.count; attempts--) {
    if (!attempts) {
      free(change.tokens.items);
      return strdup(text);
    }
    struct Mutation mutation = ONE_OF(mutations);
    change.chosen = pick(change.tokens, mutation.kind);
    change.reach = mutation.reach;
  }
  char replacement[LONGEST_LINE] = "";
  FILE *out = fmemopen(replacement, sizeof replacement, "w");
  write_replacement(out, change.tokens.items[change.chosen]);
  (void)fclose(out);
  change.replacement = ref(replacement);
  char *mutant = apply(&change);
  free(change.tokens.items);
  return mutant;
}
