// Generates programs as trees of steps, which are both printed and interpreted.
#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 4, STEP_LIMIT = 4096, SCOPE_LIMIT = 256, FUNCTION_COUNT = 4 };

typedef enum Kind {
  CONSTANT,
  FILL,
  INSERT,
  ADD,
  MATMUL,
  TRANSPOSE,
  MOVE_CORNER,
  DOUBLE_CORNER,
  RESHAPE,
  SHIFT,
  SELECT,
  OBSERVE,
  ADD_ROWS,
  ADD_VECTORS,
  CALL,
  IF,
  SWITCH,
  BRANCH,
  FOR,
  WHILE,
  KIND_COUNT
} Kind;

// Each step has two results, of which most use only the first. Value 2 * i + r is result r of step i.
typedef struct Body {
  int arguments, first, end, results[2]; // steps [first, end), skipping those inside others
} Body;

typedef struct Step {
  Kind kind;
  int in[3], number[4], next;
  Body bodies[2];
} Step;

typedef struct Tensor {
  uint32_t at[SIDE][SIDE];
} Tensor;

typedef struct Generator {
  uint64_t state;
  Step steps[STEP_LIMIT];
  int step_count, scope[SCOPE_LIMIT], scope_size, function_count;
  Body functions[FUNCTION_COUNT];
  Tensor values[2 * STEP_LIMIT];
  int width; // of the elements, of which only the low 32 bits are observed
  uint32_t checksum;
  FILE *out;
} Generator;

// Generating

static int below(Generator *g, int limit) {
  g->state = g->state * 6364136223846793005 + 1442695040888963407;
  return (int)((g->state >> 33) % (uint64_t)limit);
}

// Mostly a recent value, so that chains form.
static int pick(Generator *g) {
  return g->scope[g->scope_size - 1 - below(g, below(g, 3) && g->scope_size > 2 ? 2 : g->scope_size)];
}

static Body generate_body(Generator *g, int depth, int has_arguments);

static void generate_step(Generator *g, int depth) {
  int id = g->step_count++;
  Step *step = &g->steps[id];
  step->kind = (Kind)below(g, depth < 2 ? KIND_COUNT : IF);
  if (step->kind == CALL && !g->function_count) step->kind = ADD;
  for (int i = 0; i < 3; i++) step->in[i] = pick(g);
  for (int i = 0; i < 4; i++) step->number[i] = below(g, 3);
  if (step->kind == CALL) step->number[0] = below(g, g->function_count);
  for (int i = 0; step->kind >= IF && i < (step->kind >= FOR ? 1 : 2); i++)
    step->bodies[i] = generate_body(g, depth + 1, step->kind >= FOR);
  step->next = g->step_count;
  if (step->kind >= CALL) g->scope[g->scope_size++] = 2 * id + 1;
  if (step->kind != OBSERVE) g->scope[g->scope_size++] = 2 * id;
}

static Body generate_body(Generator *g, int depth, int has_arguments) {
  int outer = g->scope_size;
  Body body = {.arguments = g->step_count++};
  for (int i = 0; has_arguments && i < 2; i++) g->scope[g->scope_size++] = 2 * body.arguments + i;
  body.first = g->step_count;
  for (int count = below(g, depth ? 4 : 10); count; count--) generate_step(g, depth);
  body.end = g->step_count;
  for (int i = 0; i < 2; i++) body.results[i] = pick(g);
  g->scope_size = outer;
  return body;
}

// The values of %n0 to %n2: the least number of up to 64 bits, -1 and the greatest.
static int64_t scalar(const Generator *g, int index) {
  int64_t greatest = INT64_MAX >> (g->width < 64 ? 64 - g->width : 0);
  return (int64_t[]){-greatest - 1, -1, greatest}[index];
}

// Printing

#define T "tensor<4x4x!number>"
#define CORNER "tensor<2x2x!number>"
#define ROW "tensor<4x!number>"
#define VECTOR "vector<4x4x!number>"
#define PAIR "(" T ", " T ")"
#define SHARED "%yes, %no, %two, %sum"
#define SHARED_TYPES "i1, i1, index, memref<i32>"

// In these, $r and $s are the results, $a to $c the inputs, $0 to $3 the numbers, and $? a condition. $x and $y are the
// arguments of the body, and $B and $C the bodies followed by a terminator's name; then $R stands for their results.
static const char *const templates[] = {
    [CONSTANT] = "$r = arith.constant dense<$0> : " T,
    [FILL] = "$r_e = tensor.empty() : " T "\n$r = linalg.fill ins(%n$0 : !number) outs($r_e : " T ") -> " T,
    [INSERT] = "$r_e = tensor.extract $a[%i$0, %i$1] : " T "\n$r_f = arith.addi $r_e, %n1 : !number\n"
               "$r = tensor.insert $r_f into $b[%i$2, %i$3] : " T,
    [ADD] = "$r = linalg.add ins($a, $b : " T ", " T ") outs($c : " T ") -> " T,
    [MATMUL] = "$r = linalg.matmul ins($a, $b : " T ", " T ") outs($c : " T ") -> " T,
    [TRANSPOSE] = "$r = linalg.transpose ins($a : " T ") outs($b : " T ") permutation = [1, 0]",
    [MOVE_CORNER] = "$r_e = tensor.extract_slice $a[$0, $1] [2, 2] [1, 1] : " T " to " CORNER "\n"
                    "$r = tensor.insert_slice $r_e into $b[$2, $3] [2, 2] [1, 1] : " CORNER " into " T,
    [DOUBLE_CORNER] = "$r_e = tensor.extract_slice $a[$0, $1] [2, 2] [1, 1] : " T " to " CORNER "\n"
                      "$r_f = arith.addi $r_e, $r_e : " CORNER "\n"
                      "$r = tensor.insert_slice $r_f into $a[$0, $1] [2, 2] [1, 1] : " CORNER " into " T,
    [RESHAPE] = "$r_e = tensor.collapse_shape $a [[0, 1]] : " T " into tensor<16x!number>\n"
                "$r_f = arith.muli $r_e, $r_e : tensor<16x!number>\n"
                "$r = tensor.expand_shape $r_f [[0, 1]] output_shape [4, 4] : tensor<16x!number> into " T,
    [SHIFT] =
        "$r_e = tensor.pad $a low[%i$0, 0] high[0, 0] {\n^bb0($r_i: index, $r_j: index):\ntensor.yield %n2 : !number\n"
        "} : " T " to tensor<?x4x!number>\n"
        "$r = tensor.extract_slice $r_e[0, 0] [4, 4] [1, 1] : tensor<?x4x!number> to " T,
    [SELECT] = "$r = arith.select $?, $a, $b : " T,
    [OBSERVE] = "func.call @observe($a, %sum) : (" T ", memref<i32>) -> ()",
    [ADD_ROWS] = "$r = scf.forall ($r_i) in (4) shared_outs($r_o = $a) -> " T " {\n"
                 "$r_e = tensor.extract_slice $r_o[$r_i, 0] [1, 4] [1, 1] : " T " to " ROW "\n"
                 "$r_f = tensor.extract_slice $b[0, $r_i] [4, 1] [1, 1] : " T " to " ROW "\n"
                 "$r_g = arith.addi $r_e, $r_f : " ROW "\nscf.forall.in_parallel {\n"
                 "tensor.parallel_insert_slice $r_g into $r_o[$r_i, 0] [1, 4] [1, 1] : " ROW " into " T "\n}\n}",
    [ADD_VECTORS] = "$r_e = vector.transfer_read $a[%i$0, %i$1], %n2 : " T ", " VECTOR "\n"
                    "$r_f = arith.addi $r_e, $r_e : " VECTOR "\n"
                    "$r = vector.transfer_write $r_f, $b[%i0, %i0] : " VECTOR ", " T,
    [CALL] = "$r, $s = func.call @f$0($a, $b, " SHARED ") : (" T ", " T ", " SHARED_TYPES ") -> " PAIR,
    [IF] = "$r, $s = scf.if $? -> " PAIR " {\n$Bscf.yield $R\n} else {\n$Cscf.yield $R\n}",
    [SWITCH] = "$r_i = arith.select $?, %i1, %i0 : index\n$r, $s = scf.index_switch $r_i -> " T ", " T "\n"
               "case 1 {\n$Bscf.yield $R\n}\ndefault {\n$Cscf.yield $R\n}",
    [BRANCH] = "$r, $s = scf.execute_region -> " PAIR " {\n$r_k = linalg.add ins($a, $a : " T ", " T ") outs($b : " T
               ") -> " T "\n"
               "cf.cond_br $?, ^then, ^else\n^then:\n$Bcf.br ^join($R)\n^else:\n$Ccf.br ^join($R)\n"
               "^join($r_x: " T ", $r_y: " T "):\nfunc.call @observe($r_k, %sum) : (" T ", memref<i32>) -> ()\n"
               "scf.yield $r_x, $r_y : " T ", " T "\n}",
    [FOR] =
        "$r, $s = scf.for $r_i = %i$0 to %two step %i1 iter_args($x = $a, $y = $b) -> " PAIR " {\n$Bscf.yield $R\n}",
    [WHILE] = "$r_n, $r, $s = scf.while ($r_i = %i$0, $r_x = $a, $r_y = $b) : (index, " T ", " T ") -> (index, " T
              ", " T ") {\n"
              "$r_c = arith.cmpi ult, $r_i, %two : index\n"
              "scf.condition($r_c) $r_i, $r_x, $r_y : index, " T ", " T "\n} do {\n"
              "^bb0($r_j: index, $x: " T ", $y: " T "):\n$r_k = arith.addi $r_j, %i1 : index\n$Bscf.yield $r_k, $W\n}",
};

static void print_steps(Generator *g, Body body);

static void print_placeholder(Generator *g, int id, char letter, Body *current) {
  const Step *step = &g->steps[id];
  if (letter == 'r' || letter == 's') fprintf(g->out, "%%v%d", 2 * id + letter - 'r');
  if (letter >= 'a' && letter <= 'c') fprintf(g->out, "%%v%d", step->in[letter - 'a']);
  if (letter >= '0' && letter <= '3') fprintf(g->out, "%d", step->number[letter - '0']);
  if (letter == 'x' || letter == 'y') fprintf(g->out, "%%v%d", 2 * step->bodies[0].arguments + letter - 'x');
  if (letter == '?') fputs(step->number[0] ? "%yes" : "%no", g->out);
  if (letter == 'B' || letter == 'C') {
    *current = step->bodies[letter - 'B'];
    print_steps(g, *current);
  }
  if (letter == 'R' || letter == 'W')
    fprintf(g->out, "%%v%d, %%v%d : %s" T ", " T, current->results[0], current->results[1],
            letter == 'W' ? "index, " : "");
}

static void print_steps(Generator *g, Body body) {
  for (int id = body.first; id < body.end; id = g->steps[id].next) {
    Body current = {0};
    for (const char *c = templates[g->steps[id].kind]; *c; c++) {
      if (*c == '$')
        print_placeholder(g, id, *++c, &current);
      else
        fputc(*c, g->out);
    }
    fputc('\n', g->out);
  }
}

static void print_function(Generator *g, int number) {
  Body body = g->functions[number];
  fprintf(g->out, "func.func private @f%d(%%v%d: " T ", %%v%d: " T ", %s) -> " PAIR " {\n", number, 2 * body.arguments,
          2 * body.arguments + 1, "%yes: i1, %no: i1, %two: index, %sum: memref<i32>");
  for (int i = 0; i < 3; i++)
    fprintf(g->out, "%%i%d = arith.constant %d : index\n%%n%d = arith.constant %ld : !number\n", i, i, i, scalar(g, i));
  print_steps(g, body);
  fprintf(g->out, "return %%v%d, %%v%d : " T ", " T "\n}\n", body.results[0], body.results[1]);
}

static const char frame[] =
    "func.func private @observe(%t: " T ", %sum: memref<i32>) {\n"
    "affine.for %i = 0 to 4 {\naffine.for %j = 0 to 4 {\n"
    "%own = tensor.extract %t[%i, %j] : " T "\n%wide = arith.extui %own : !number to i256\n"
    "%e = arith.trunci %wide : i256 to i32\n%old = memref.load %sum[] : memref<i32>\n%k = arith.constant 31 : i32\n"
    "%scaled = arith.muli %old, %k : i32\n%new = arith.addi %scaled, %e : i32\nmemref.store %new, %sum[] : memref<i32>\n"
    "}\n}\nreturn\n}\n"
    "func.func @main(%yes: i1, %no: i1, %two: index) -> i32 attributes {llvm.emit_c_interface} {\n"
    "%sum = memref.alloca() : memref<i32>\n%zero = arith.constant 0 : i32\nmemref.store %zero, %sum[] : memref<i32>\n"
    "%t = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12], [13, 14, 15, 16]]> : " T "\n"
    "%a, %b = call @f2(%t, %t, " SHARED ") : (" T ", " T ", " SHARED_TYPES ") -> " PAIR "\n"
    "%c, %d = call @f3(%t, %a, " SHARED ") : (" T ", " T ", " SHARED_TYPES ") -> " PAIR "\n"
    "call @observe(%b, %sum) : (" T ", memref<i32>) -> ()\ncall @observe(%c, %sum) : (" T ", memref<i32>) -> ()\n"
    "call @observe(%d, %sum) : (" T ", memref<i32>) -> ()\n"
    "%result = memref.load %sum[] : memref<i32>\nreturn %result : i32\n}\n";

// Interpreting

#define FOR_ELEMENTS(i, j)                                                                                             \
  for (int i = 0; i < SIDE; i++)                                                                                       \
    for (int j = 0; j < SIDE; j++)

static void observe(Generator *g, Tensor t, uint32_t factor) {
  uint32_t mask = g->width < 32 ? (1U << g->width) - 1 : UINT32_MAX;
  FOR_ELEMENTS(i, j) g->checksum = g->checksum * 31 + (factor * t.at[i][j] & mask);
}

static int is_in_corner(int i, int j, const int *corner) {
  return (unsigned)(i - corner[0]) < 2 && (unsigned)(j - corner[1]) < 2;
}

static uint32_t element(const Generator *g, const Step *step, const Tensor *a, const Tensor *b, const Tensor *c, int i,
                        int j) {
  const int *n = step->number;
  uint32_t sum = c->at[i][j], padding = (uint32_t)scalar(g, 2);
  switch (step->kind) {
  case INSERT: return i == n[2] && j == n[3] ? a->at[n[0]][n[1]] - 1 : b->at[i][j];
  case ADD: return a->at[i][j] + b->at[i][j];
  case MATMUL:
    for (int k = 0; k < SIDE; k++) sum += a->at[i][k] * b->at[k][j];
    return sum;
  case TRANSPOSE: return a->at[j][i];
  case MOVE_CORNER: return is_in_corner(i, j, n + 2) ? a->at[i - n[2] + n[0]][j - n[3] + n[1]] : b->at[i][j];
  case DOUBLE_CORNER: return a->at[i][j] * (is_in_corner(i, j, n) ? 2 : 1);
  case RESHAPE: return a->at[i][j] * a->at[i][j];
  case SHIFT: return i < n[0] ? padding : a->at[i - n[0]][j];
  case SELECT: return (n[0] ? a : b)->at[i][j];
  case ADD_ROWS: return a->at[i][j] + b->at[j][i];
  case ADD_VECTORS: return 2 * (i + n[0] < SIDE && j + n[1] < SIDE ? a->at[i + n[0]][j + n[1]] : padding);
  case FILL: return (uint32_t)scalar(g, n[0]);
  default: return (uint32_t)n[0];
  }
}

// Takes its arguments from `pair`, and leaves its results there.
static void run_body(Generator *g, Body body, Tensor pair[2]) {
  memcpy(&g->values[2 * (size_t)body.arguments], pair, 2 * sizeof *pair);
  for (int id = body.first; id < body.end; id = g->steps[id].next) {
    const Step *step = &g->steps[id];
    Tensor a = g->values[step->in[0]], b = g->values[step->in[1]], results[2] = {a, b};
    if (step->kind < CALL)
      FOR_ELEMENTS(i, j) results[0].at[i][j] = element(g, step, &a, &b, &g->values[step->in[2]], i, j);
    if (step->kind == OBSERVE) observe(g, a, 1);
    if (step->kind == CALL) run_body(g, g->functions[step->number[0]], results);
    if (step->kind >= IF && step->kind < FOR) run_body(g, step->bodies[!step->number[0]], results);
    if (step->kind == BRANCH) observe(g, a, 2);
    for (int round = step->number[0]; step->kind >= FOR && round < 2; round++) run_body(g, step->bodies[0], results);
    memcpy(&g->values[2 * (size_t)id], results, sizeof results);
  }
  for (int i = 0; i < 2; i++) pair[i] = g->values[body.results[i]];
}

static void run_main(Generator *g) {
  Tensor start;
  FOR_ELEMENTS(i, j) start.at[i][j] = (uint32_t)(SIDE * i + j + 1);
  Tensor first[2] = {start, start};
  run_body(g, g->functions[2], first);
  Tensor second[2] = {start, first[0]};
  run_body(g, g->functions[3], second);
  observe(g, first[1], 1);
  observe(g, second[0], 1);
  observe(g, second[1], 1);
}

Program random_program(uint64_t seed) {
  Generator *g = calloc(1, sizeof *g);
  Program program;
  size_t size;
  g->state = seed * 0x9E3779B97F4A7C15;
  g->out = open_memstream(&program.text, &size);
  g->width = (int[]){32, 24, 7, 65}[seed % 4];
  fprintf(g->out, "!number = i%d\n", g->width);
  for (; g->function_count < FUNCTION_COUNT; g->function_count++) {
    g->functions[g->function_count] = generate_body(g, 0, 1);
    print_function(g, g->function_count);
  }
  fputs(frame, g->out);
  fclose(g->out);
  run_main(g);
  program.checksum = g->checksum;
  free(g);
  return program;
}
