// The dlti dialect: attributes that describe the target and how it lays out data.
#pragma once

#include "interfaces/data_layout.h"

extern const DialectDef dlti_dialect;
// The children of an entry are its key, a type or a string, and its value. Those of the next four are entries.
extern const TermDef dlti_entry_attr, dlti_spec_attr, dlti_map_attr, dlti_system_attr, dlti_device_attr,
    dlti_function_alignment_attr;

// Takes NULL.
static inline Attrs dlti_entries(Attr *list) { return list ? attr_items(list) : (Attrs){0}; }

// The #dlti.dl_spec among the attributes of a module, or NULL.
Attr *dlti_spec_of(const Op *op);
// Checks the entries of a module's spec, and that they go with those of the modules around it.
bool dlti_verify_spec(Op *module, Attr *spec);
