/* Joins what a C function or a group declares with what its header says, giving a type's inputs
 * and parameters. Private to this layer. */
#pragma once

#include "catalog/header.h"
#include "catalog/typing.h"

typedef struct {
  const char *name;
  PxwSpan span;
  gboolean typed; /* else the type follows from the default */
  PxwParamType type;
  guint length;
  const PxwExpr *fallback; /* NULL to take the tag's, or else zero */
} PxwParamDeclaration;

/* Each adds to the header's type and to `names`. Inputs come first, as defaults may use them. */
void pxw_signature_add_input(PxwHeader *header, PxwNames *names, const char *name, PxwSpan span,
                             gboolean whole);
/* NULL if the name is taken. */
PxwSymbol *pxw_signature_add_param(PxwHeader *header, PxwNames *names,
                                   const PxwParamDeclaration *declaration);

/* Reports each @param and @input that describes nothing that was added. */
void pxw_signature_check_tags(const PxwHeader *header);
