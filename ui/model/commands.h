/* What the user can do to the open graph. Each command is one step of the history. */
#pragma once

#include "graph/edit.h"
#include "model/outline.h"
#include "model/workspace.h"

/* For other commands: a PxwArgumentNameFunc, whose data is the PxwGraph. */
const char *pxw_command_name_argument(const char *node, guint position, gpointer graph);
/* Takes over `edited`. If that has a problem that the graph has not, tells of it after `refusal`
 * and returns FALSE. */
gboolean pxw_command_apply_if_sound(PxwWorkspace *workspace, PxwDocument *edited,
                                    const char *refusal);

/* Whether the shown inputs can read files. If not, as inside a group, tells why. */
gboolean pxw_command_check_sources(PxwWorkspace *workspace);
/* The .weld text for a source that the user chose, which from now on needs no trust. */
char *pxw_command_admit_source(PxwWorkspace *workspace, const char *source);
/* Replaces `*document` by the result of an edit to it. */
void pxw_command_advance(PxwDocument **document, PxwDocument *edited);

/* Adds a node and selects it. */
void pxw_command_add_node(PxwWorkspace *workspace, const char *type, double x, double y);
void pxw_command_delete_selection(PxwWorkspace *workspace);
/* Those who read a deleted node's picture read its first input instead. */
void pxw_command_delete_and_rejoin(PxwWorkspace *workspace);
/* References follow, and so does a group that has the name of the node that calls it. */
gboolean pxw_command_rename(PxwWorkspace *workspace, const char *node, const char *new_name,
                            GError **error);
/* Bypasses the selected nodes, or restores them if all are bypassed. */
void pxw_command_toggle_bypass(PxwWorkspace *workspace);

/* Sets a parameter of `node`, or with a NULL `node` a `param` of the graph, to .weld source text.
 * A NULL `value` restores a node's default. A run of `continuous` changes is one step. */
void pxw_command_set_value(PxwWorkspace *workspace, const char *node, const char *param,
                           const char *value, gboolean continuous);

/* Makes an input read what the user chose: an absolute path, or any other source. A NULL `node`
 * is the file's main input, which is added if there is none, and leaves any group. */
void pxw_command_set_source(PxwWorkspace *workspace, const char *node, const char *source);
