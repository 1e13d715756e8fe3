// The lexer.
#pragma once

#include "support/buffer.h"

typedef enum TokenKind {
  TOKEN_END,
  TOKEN_ERROR,       // the lexer's `problem` says what is wrong
  TOKEN_PUNCTUATION, // one character, or `->`, `...`, `{-#`, `#-}`
  TOKEN_WORD,        // a keyword or bare identifier
  TOKEN_INTEGER,
  TOKEN_FLOAT,
  TOKEN_STRING,
  TOKEN_VALUE,  // %name
  TOKEN_BLOCK,  // ^name
  TOKEN_SYMBOL, // @name or @"name"
  TOKEN_HASH,   // #name
  TOKEN_BANG,   // !name
} TokenKind;

typedef struct Token {
  TokenKind kind;
  Str text;
} Token;

// Copy it to be able to go back. The source needs no terminator.
typedef struct Lexer {
  Token token; // the current one
  const char *cursor, *end;
  const char *previous_end; // of the token before
  const char *line_start;   // of the current token
  uint32_t line;
  const char *problem; // NULL for a stray character
} Lexer;

// Reads the first token.
void lexer_start(Lexer *lexer, Str source, uint32_t first_line);
void lexer_advance(Lexer *lexer);
// Makes the token that starts at `position` current. That is in or after the current token.
void lexer_resume_at(Lexer *lexer, const char *position);
// Says what is wrong with the current token, a TOKEN_ERROR.
void lexer_describe_error(const Lexer *lexer, Buffer *out);

// Appends the bytes that a string token, quotes included, stands for.
void string_token_decode(Str token, Buffer *out);
// Whether a name can be written without quotes.
bool is_bare_identifier(Str name);
// The size of the line end at `position`: 2 for CRLF, 1 for LF or CR, else 0.
size_t line_end_size(const char *position, const char *end);
// The size of the UTF-8 character at `position`, with its code point; 0 if the bytes are not UTF-8.
size_t utf8_decode(const char *position, const char *end, uint32_t *code_point);
