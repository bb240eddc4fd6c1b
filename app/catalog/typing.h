/* Resolves the names in an expression and works out what it gives. Private to this layer. */
#pragma once

#include "catalog/graph.h"
#include "catalog/report.h"

typedef enum {
  PXW_VALUE_UNKNOWN, /* after a problem; it fits anywhere, so that one fault gives one message */
  PXW_VALUE_NUMBER,
  PXW_VALUE_BOOLEAN,
  PXW_VALUE_STRING,
  PXW_VALUE_LIST,
  PXW_VALUE_IMAGE,
} PxwValueKind;

typedef struct {
  PxwValueKind kind;
  const PxwExpr *literal; /* behind it, through any `param`s; a list's entries may be computed */
  GStrv choices;          /* if it names a parameter that is a choice */
  GPtrArray *uses;        /* if it names a group's parameter: the PxwParams that it is passed to */
} PxwValue;

typedef struct {
  PxwValue value;
  PxwNode *node;   /* of a statement, else NULL */
  gboolean broken; /* whatever `node` says */
} PxwSymbol;

typedef struct PxwNames {
  GHashTable *symbols;          /* borrowed name to PxwSymbol; NULL while there are none */
  const struct PxwNames *outer; /* the top level, of which only the `param`s can be used */
} PxwNames;

void pxw_names_clear(PxwNames *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PxwNames, pxw_names_clear)
/* Looks in `names` alone, not in the outer ones. */
PxwSymbol *pxw_names_find(const PxwNames *names, const char *name);
/* Reports a name that is taken, and returns NULL. */
PxwSymbol *pxw_names_add(PxwNames *names, const char *name, PxwSpan span, PxwValue value,
                         PxwReporter *reporter);

PxwValue pxw_type_expr(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter);
/* The same, where only a number or a boolean will do. */
PxwValue pxw_type_number(const PxwNames *names, const PxwExpr *expr, PxwReporter *reporter);

/* "a number", "an image" and so on, translated. */
const char *pxw_value_kind_describe(PxwValueKind kind);
/* Reports a string literal that is none of the `choices` of what is called `name`. */
void pxw_check_choice(const char *name, GStrv choices, const PxwExpr *literal, PxwSpan span,
                      PxwReporter *reporter);
