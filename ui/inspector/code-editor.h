/* Edits the text of a `code` node. It applies the text whenever typing pauses, and underlines the
 * first fault that the node's reader or the driver finds. */
#pragma once

#include <gtk/gtk.h>

#include "model/workspace.h"
#include "viewer/playback.h"

#define PXW_TYPE_CODE_EDITOR (pxw_code_editor_get_type())
G_DECLARE_FINAL_TYPE(PxwCodeEditor, pxw_code_editor, PXW, CODE_EDITOR, GtkBox)

void pxw_code_editor_set_workspace(PxwCodeEditor *self, PxwWorkspace *workspace,
                                   PxwPlayback *playback);
/* Shows that node's code as the graph has it now. NULL hides the editor. */
void pxw_code_editor_show(PxwCodeEditor *self, const char *node);
/* Takes the focus, with the cursor at the end, where the node's own function is. */
void pxw_code_editor_start(PxwCodeEditor *self);
