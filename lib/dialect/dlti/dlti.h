// The dlti dialect: attributes that describe the target and how it lays out data.
#pragma once

#include "ir/op.h"

extern const DialectDef dlti_dialect;
// The children of an entry are its key, a type or a string, and its value. Those of the next four are entries.
extern const TermDef dlti_entry_attr, dlti_spec_attr, dlti_map_attr, dlti_system_attr, dlti_device_attr,
    dlti_function_alignment_attr;

static inline Term *dlti_key(Attr *entry) { return entry->children[0]; }
static inline Attr *dlti_value(Attr *entry) { return entry->children[1]; }
// Takes NULL.
static inline Attrs dlti_entries(Attr *list) { return list ? attr_items(list) : (Attrs){0}; }
// The value of a key in a list, which may be NULL; or NULL.
Attr *dlti_lookup(Attr *list, const void *key);

// The #dlti.dl_spec among the attributes of a module, or NULL.
Attr *dlti_spec_of(const Op *op);
// Checks the entries of a module's spec, and that they go with those of the modules around it.
bool dlti_verify_spec(Op *module, Attr *spec);
