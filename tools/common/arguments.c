// Expands response files, which are split into words as LLVM's tools split them.
#include "arguments.h"

#include "report.h"

#include <errno.h>
#include <stdlib.h>

enum { MAX_DEPTH = 16 };

#define SPACES " \t\r\n"

// They stay, since options point into them.
static struct {
  char **words, **texts;
  size_t word_count, text_count;
} kept;

// word ::= (character | `\` character | `'` ... `'` | `"` ... `"`)+
// Removes the quotes and backslashes of the word at `start`, and ends it with a NUL. Returns what follows it.
static char *split_word(char *start) {
  char *from = start;
  char *to = start;
  for (char quote = 0; *from && (quote || !strchr(SPACES, *from)); from++) {
    if (*from == '\\' && from[1])
      *to++ = *++from;
    else if (*from == quote)
      quote = 0;
    else if (!quote && strchr("'\"", *from))
      quote = *from;
    else
      *to++ = *from;
  }
  char *rest = from + (*from != 0);
  *to = 0;
  return rest;
}

// Null if the file cannot be read.
static char *read_text(const char *path) {
  Source source;
  bool ok = source_read(&source, path);
  int cause = errno;
  if (ok) APPEND(kept.texts, kept.text_count, allocated(strndup(source.text, source.length)));
  source_free(&source);
  errno = cause;
  return ok ? kept.texts[kept.text_count - 1] : NULL;
}

// If there is no such file, the word stays as it is.
static bool add_word(char *word, int depth) {
  char *text = *word == '@' ? read_text(word + 1) : NULL;
  if (!text && *word == '@' && errno != ENOENT) return report_error("cannot read '%s': %s", word + 1, strerror(errno));
  if (!text) {
    APPEND(kept.words, kept.word_count, word);
    return true;
  }
  if (depth == MAX_DEPTH) return report_error("'%s' is nested in %d response files; does it name itself?", word, depth);
  for (text += strspn(text, SPACES); *text; text += strspn(text, SPACES)) {
    char *inner = text;
    text = split_word(inner);
    if (*inner && !add_word(inner, depth + 1)) return false;
  }
  return true;
}

char **arguments_expand(int count, char **arguments) {
  for (int i = 1; i < count; i++)
    if (!add_word(arguments[i], 0)) return NULL;
  APPEND(kept.words, kept.word_count, NULL);
  return kept.words;
}
