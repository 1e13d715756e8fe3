// The view-op-graph pass: the IR in Graphviz's language.
#include "ir/terms/elements.h"
#include "ir/walk.h"
#include "support/stack.h"
#include "text/text.h"
#include "transforms/passes.h"

#include <stdio.h>

typedef struct Settings {
  int64_t longest_label;
  bool attrs, control_flow, data_flow, result_types;
} Settings;

enum { LARGE_ATTRIBUTE = 16 }; // in elements

// An op with regions is a cluster, which edges reach through an invisible node in it.
typedef struct Graph {
  const Settings *settings;
  Buffer out, control_edges;
  PrinterState *names;
  Map nodes;      // op or block argument -> its number
  Map hues;       // op name -> its position among the names
  OpVec in_order; // each after the ops inside it
  size_t count, depth;
} Graph;

// Makes any bytes plain text within a quoted label.
static void put_escaped(Buffer *out, Str text) {
  for (size_t i = 0; i < text.size; i++) {
    unsigned char c = (unsigned char)text.data[i];
    if (c < ' ' || c > '~') {
      buffer_text(out, "\\\\");
      buffer_hex(out, &c, 1);
      continue;
    }
    if (strchr("\\\"{}|<>", c)) buffer_char(out, '\\');
    buffer_str(out, c == '&' ? str("&amp;") : (Str){text.data + i, 1});
  }
}

static void put_term(Graph *graph, const void *term, bool shortens) {
  LOCAL_BUFFER(text);
  text_print_term(&text, term);
  size_t size = shortens ? MIN(text.size, (size_t)graph->settings->longest_label) : text.size;
  put_escaped(&graph->out, (Str){text.data, size});
  if (size < text.size) buffer_text(&graph->out, "...");
}

static void put_attr(Graph *graph, Attr *attr) {
  Type *type = attr_has_elements(attr) && !attr_is_splat(attr) ? attr_type(attr) : NULL;
  if (type && type_element_count(type) > LARGE_ATTRIBUTE) {
    buffer_repeat(&graph->out, '[', type_rank(type));
    buffer_text(&graph->out, "...");
    buffer_repeat(&graph->out, ']', type_rank(type));
    buffer_text(&graph->out, " : ");
    put_term(graph, type, false);
  } else if (attr->kind == ATTR_ARRAY && attr_items(attr).size > LARGE_ATTRIBUTE) {
    buffer_text(&graph->out, "[...]");
  } else {
    put_term(graph, attr, !attr_is_splat(attr));
  }
}

static void put_attrs(Graph *graph, Op *op, const char *lead) {
  LOCAL_VEC(NamedAttrVec, attrs);
  if (graph->settings->attrs) op_all_attrs(op, &attrs);
  if (attrs.size) buffer_text(&graph->out, lead);
  FOR_EACH(attr, attrs) {
    put_escaped(&graph->out, attr_str(attr.name));
    buffer_text(&graph->out, ": ");
    put_attr(graph, attr.value);
    buffer_text(&graph->out, "\\l");
  }
}

// `%x#1` has the ports `arg_x_1` and `res_x_1`.
static void put_port(Graph *graph, const char *kind, Value *value) {
  LOCAL_BUFFER(name);
  text_print_operand(&name, value, graph->names);
  buffer_text(&graph->out, kind);
  for (size_t i = 0; i < name.size; i++)
    buffer_char(&graph->out, is_letter(name.data[i]) || is_digit(name.data[i]) ? name.data[i] : '_');
}

static void put_field(Graph *graph, const char *kind, Value *value, bool with_type) {
  LOCAL_BUFFER(name);
  text_print_operand(&name, value, graph->names);
  put_port(graph, kind, value);
  buffer_text(&graph->out, "> ");
  put_escaped(&graph->out, buffer_view(&name));
  if (!with_type) return;
  buffer_char(&graph->out, ' ');
  put_term(graph, value_type(value), true);
}

static void put_fields(Graph *graph, const char *format, const char *kind, Values values, bool with_types) {
  FOR_VALUES(value, values) {
    buffer_text(&graph->out, value_index ? "|" : format);
    put_field(graph, kind, value, with_types);
  }
}

static Buffer *new_line(Graph *graph) {
  buffer_repeat(&graph->out, ' ', 2 * graph->depth);
  return &graph->out;
}

static size_t new_node(Graph *graph, const void *key) {
  map_entry(&graph->nodes, key)->number = ++graph->count;
  return graph->count;
}

static void begin_cluster(Graph *graph, const void *key) {
  buffer_format(new_line(graph), "subgraph cluster_%zu {\n", ++graph->count);
  graph->depth++;
  buffer_format(new_line(graph), "v%zu [label = \" \", shape = plain];\n", new_node(graph, key));
  buffer_text(new_line(graph), "label = \"");
}

static void end_cluster(Graph *graph) {
  graph->depth--;
  buffer_text(new_line(graph), "}\n");
}

static void put_leaf(Graph *graph, Op *op) {
  Buffer *out = new_line(graph);
  enum { MILLION = 1000000 };
  size_t millionths = (2 * map_find(&graph->hues, op->info->name)->number * MILLION / graph->hues.size + 1) / 2;
  char hue[24];
  (void)snprintf(hue, sizeof hue, "%06zu", millionths);
  buffer_format(out, "v%zu [fillcolor = \"0.%s 0.3 0.95\", label = \"{", new_node(graph, op), hue);
  put_fields(graph, "{", "<arg", op_operands(op), false);
  if (op->operand_count) buffer_text(out, "}|");
  put_escaped(out, op_name(op));
  buffer_text(out, "\\l");
  put_attrs(graph, op, "\\l");
  put_fields(graph, "|{", "<res", op_results(op), graph->settings->result_types);
  buffer_format(out, "%s}\", shape = Mrecord, style = filled];\n", op->result_count ? "}" : "");
}

static size_t node_of(const Graph *graph, const void *key) { return map_find(&graph->nodes, key)->number; }

// `from` is NULL for a block argument.
static void put_edge_style(const Graph *graph, Buffer *out, const Op *from, const Op *to, const char *style) {
  buffer_char(out, '[');
  if (op_region_count(to)) buffer_format(out, "lhead = cluster_%zu, ", node_of(graph, to) - 1);
  if (from && op_region_count(from)) buffer_format(out, "ltail = cluster_%zu, ", node_of(graph, from) - 1);
  buffer_format(out, "style = %s];\n", style);
}

static bool put_op(Graph *graph, Op *op);

static bool put_block(Graph *graph, Block *block) {
  begin_cluster(graph, block);
  buffer_text(&graph->out, "\";\n");
  FOR_VALUES(arg, block_args(block)) {
    buffer_format(new_line(graph), "v%zu [label = \"", new_node(graph, arg));
    put_field(graph, "<res", arg, graph->settings->result_types);
    buffer_text(&graph->out, "\", shape = Mrecord];\n");
  }
  FOR_OPS(op, block) {
    if (!put_op(graph, op)) return false;
    if (!op->prev || !graph->settings->control_flow) continue;
    buffer_format(&graph->control_edges, "  v%zu -> v%zu", node_of(graph, op->prev), node_of(graph, op));
    put_edge_style(graph, &graph->control_edges, op->prev, op, "dashed");
  }
  end_cluster(graph);
  return true;
}

static bool put_cluster(Graph *graph, Op *op) {
  if (!stack_allows(graph->depth / 2)) return error_at(op_loc(op), "%s", stack_refusal(graph->depth / 2));
  begin_cluster(graph, op);
  put_escaped(&graph->out, op_name(op));
  if (graph->settings->result_types) {
    buffer_text(&graph->out, " : (");
    FOR_VALUES(result, op_results(op)) {
      if (result_index) buffer_text(&graph->out, ", ");
      put_term(graph, value_type(result), true);
    }
    buffer_char(&graph->out, ')');
  }
  if (graph->settings->attrs) buffer_text(&graph->out, "\\l");
  put_attrs(graph, op, "");
  buffer_text(&graph->out, "\";\n");
  FOR_REGIONS(region, op) {
    FOR_BLOCKS(block, region)
      if (!put_block(graph, block)) return false;
  }
  end_cluster(graph);
  return true;
}

static bool put_op(Graph *graph, Op *op) {
  if (!op_region_count(op))
    put_leaf(graph, op);
  else if (!put_cluster(graph, op))
    return false;
  vec_push(&graph->in_order, op);
  return true;
}

static void put_data_edge(Graph *graph, Value *value, Op *user) {
  Op *source = value_op(value);
  const void *key = source ? (const void *)source : value;
  if (!map_has(&graph->nodes, key)) return;
  buffer_format(&graph->out, "  v%zu", node_of(graph, key));
  bool has_port = !source || !op_region_count(source);
  if (has_port) put_port(graph, ":res", value);
  buffer_format(&graph->out, "%s -> v%zu", has_port ? ":s" : "", node_of(graph, user));
  if (!op_region_count(user)) put_port(graph, ":arg", value);
  if (!op_region_count(user)) buffer_text(&graph->out, ":n");
  put_edge_style(graph, &graph->out, source, user, "solid");
}

static WalkResult assign_hue(Op *op, void *user) {
  Map *hues = user;
  if (map_add(hues, op->info->name)) map_find(hues, op->info->name)->number = hues->size - 1;
  return WALK_ADVANCE;
}

static PassResult run(const Pass *pass, Op *root) {
  PrintFlags flags = PRINT_DEFAULTS;
  flags.local_scope = true;
  Graph graph = {pass->state, .names = printer_state_create(root, flags), .depth = 1};
  op_walk(root, POST_ORDER, assign_hue, &graph.hues);
  buffer_text(&graph.out, "digraph G {\n  compound = true;\n");
  bool ok = put_op(&graph, root);
  buffer_str(&graph.out, buffer_view(&graph.control_edges));
  for (size_t i = 0; ok && graph.settings->data_flow && i < graph.in_order.size; i++)
    FOR_VALUES(operand, op_operands(graph.in_order.items[i])) put_data_edge(&graph, operand, graph.in_order.items[i]);
  buffer_text(&graph.out, "}\n");
  if (ok) sink_to_file(buffer_view(&graph.out), stderr);
  printer_state_destroy(graph.names);
  buffer_free(&graph.out);
  buffer_free(&graph.control_edges);
  map_free(&graph.nodes);
  map_free(&graph.hues);
  vec_free(&graph.in_order);
  return ok ? PASS_UNCHANGED : PASS_FAILED;
}

const PassDef view_op_graph_pass = {
    "view-op-graph",
    "ViewOpGraph",
    "Print the operations as a Graphviz graph, to standard error",
    .family = "Transforms",
    .options = OPTIONS(
        OPTION("max-label-len", OPTION_INTEGER, Settings, longest_label, "20",
               "Cut attributes and types at this length"),
        OPTION("print-attrs", OPTION_BOOL, Settings, attrs, "true", "Show attributes"),
        OPTION("print-control-flow-edges", OPTION_BOOL, Settings, control_flow, "false",
               "Join each operation to the next by a dashed edge"),
        OPTION("print-data-flow-edges", OPTION_BOOL, Settings, data_flow, "true", "Join each value to its uses"),
        OPTION("print-result-types", OPTION_BOOL, Settings, result_types, "true", "Show the types of values")),
    .state_size = sizeof(Settings),
    .runs_in_order = true,
    .run = run,
};
