// Scanning and hexadecimal coding of long text, with the widest vector instructions that the processor has.
#pragma once

#include "support/base.h"

// The length of the text before its first quote, backslash or control character up to CR.
size_t bulk_plain_size(Str text);
// The same before its first quote, slash, colon, `>` or control character up to CR: none is in a list of numbers.
size_t bulk_numbers_size(Str text);
// Reads `count` bytes from two digits each. Returns false if a character is no hexadecimal digit.
bool bulk_hex_decode(const char *digits, size_t count, char *bytes);
// Writes two upper-case digits for each of `count` bytes.
void bulk_hex_encode(const char *bytes, size_t count, char *digits);
