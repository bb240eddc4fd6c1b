#include "compiler/passes.h"

#include "compiler/costs.h"
#include "compiler/list.h"

/* Instructions beyond which straight code takes more than a few seconds to build. */
#define MAX_CPU_CODE 1200
#define MAX_GPU_CODE 3500
#define MAX_STRAIGHT_STEPS 80
#define FOLDED_STEP_CODE 4 /* in the set-up kernel */

#define MIN_MEMBERS 5
#define MAX_INPUTS 8
#define MAX_REGISTERS 48

typedef struct {
  PxwFlow *flow;
  const PxwStep *root;
  PxwStep *const *roots;
  GPtrArray *members, *inputs; /* with matrices unfolded */
  GHashTable *reads_left;      /* step -> count */
  GHashTable *registers;       /* step -> register */
  guint64 busy;                /* a bit for each register */
  GArray *code;                /* of PxwTerm */
  PxwList *list;
} Maker;

static gboolean can_join(const PxwStep *step)
{
  if (step->measures->len > 0 || pxw_step_has_host_pass(step))
    return FALSE;
  return step->kind == PXW_STEP_MATRIX ||
         (step->kind == PXW_STEP_POINT && step->type->kind != PXW_NODE_REDUCTION &&
          step->n_tables == 0 && !step->taps && step->unrolled);
}

/* For each step, the last step of the largest set of point steps that alone reads it, or NULL. */
static PxwStep **find_roots(const PxwFlow *flow)
{
  PxwStep **roots = pxw_arena_alloc(flow->arena, PxwStep *, flow->steps->len);
  gboolean *shared = pxw_arena_alloc(flow->arena, gboolean, flow->steps->len);
  for (guint i = flow->steps->len; i-- > 0;) {
    PxwStep *step = flow->steps->pdata[i];
    if (!can_join(step))
      roots[i] = NULL;
    else if (shared[i] || !roots[i] || !pxw_steps_match_size(flow, step, roots[i]))
      roots[i] = step;
    for (guint k = 0; k < step->measures->len; k++)
      shared[((const PxwStep *)step->measures->pdata[k])->index] = TRUE;
    for (guint k = 0; k < step->n_inputs; k++) {
      if (!step->inputs[k])
        continue;
      guint input = step->inputs[k]->index;
      shared[input] |= !roots[i] || (roots[input] && roots[input] != roots[i]);
      roots[input] = roots[i];
    }
  }
  return roots;
}

/* A matrix's last member stands for it, and members of a matrix are in no flow. */
static const PxwStep *unfolded(const Maker *self, const PxwStep *step)
{
  gboolean ours = step->kind == PXW_STEP_MATRIX && self->roots[step->index] == self->root;
  return ours ? step->folded->pdata[step->folded->len - 1] : step;
}

static void add_member(Maker *self, PxwStep *member)
{
  for (guint i = 0; i < member->n_inputs; i++) {
    const PxwStep *input = member->inputs[i] ? unfolded(self, member->inputs[i]) : NULL;
    if (!input)
      continue;
    if (!g_hash_table_contains(self->reads_left, input))
      g_ptr_array_add(self->inputs, (gpointer)input);
    int count = GPOINTER_TO_INT(g_hash_table_lookup(self->reads_left, input));
    g_hash_table_insert(self->reads_left, (gpointer)input, GINT_TO_POINTER(count + 1));
  }
  g_hash_table_insert(self->reads_left, member, NULL);
  g_ptr_array_add(self->members, member);
}

/* Depth first, so that few results wait in registers at a time. */
static void collect_members(Maker *self)
{
  g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
  g_autoptr(GPtrArray) path = g_ptr_array_new();
  g_ptr_array_add(path, (gpointer)self->root);
  while (path->len > 0) {
    PxwStep *step = path->pdata[path->len - 1], *next = NULL;
    for (guint i = 0; !next && i < step->n_inputs; i++) {
      PxwStep *input = step->inputs[i];
      if (input && self->roots[input->index] == self->root && g_hash_table_add(seen, input))
        next = input;
    }
    if (next) {
      g_ptr_array_add(path, next);
      continue;
    }
    g_ptr_array_remove_index(path, path->len - 1);
    for (guint i = 0; i < (step->folded ? step->folded->len : 1); i++)
      add_member(self, step->folded ? step->folded->pdata[i] : step);
  }
}

static gboolean same_form(const PxwStep *a, const PxwStep *b)
{
  if (a->type != b->type || a->enclosed != b->enclosed)
    return FALSE;
  for (guint i = 0; i < a->n_inputs; i++)
    if (!a->inputs[i] != !b->inputs[i])
      return FALSE;
  for (guint i = 0; i < a->n_settings; i++) {
    const PxwSetting *own = &a->settings[i], *other = &b->settings[i];
    if (own->baked != other->baked || (own->baked && own->terms[0] != other->terms[0]))
      return FALSE;
  }
  return TRUE;
}

static void put(Maker *self, int number)
{
  PxwTerm term = pxw_term_constant(self->flow->terms, number);
  g_array_append_val(self->code, term);
}

/* The lowest free register, or -1. */
static int claim_register(Maker *self, const PxwStep *step)
{
  for (int i = 0; i < MAX_REGISTERS; i++) {
    if (!(self->busy >> i & 1)) {
      self->busy |= (guint64)1 << i;
      self->list->n_registers = MAX(self->list->n_registers, i + 1);
      g_hash_table_insert(self->registers, (gpointer)step, GINT_TO_POINTER(i));
      return i;
    }
  }
  return -1;
}

static void put_input(Maker *self, const PxwStep *input)
{
  int at = GPOINTER_TO_INT(g_hash_table_lookup(self->registers, input));
  int left = GPOINTER_TO_INT(g_hash_table_lookup(self->reads_left, input)) - 1;
  g_hash_table_insert(self->reads_left, (gpointer)input, GINT_TO_POINTER(left));
  if (left == 0)
    self->busy &= ~((guint64)1 << at);
  put(self, at);
}

static gboolean put_entry(Maker *self, PxwStep *member)
{
  GPtrArray *forms = self->list->forms;
  guint form = 0;
  while (form < forms->len && !same_form(forms->pdata[form], member))
    form++;
  if (form == forms->len)
    g_ptr_array_add(forms, member);
  put(self, (int)form);

  /* Claimed before the inputs are let go: a loop that works in place is not vectorized. */
  self->list->result = claim_register(self, member);
  put(self, self->list->result);
  for (guint i = 0; i < member->n_inputs; i++)
    if (member->inputs[i])
      put_input(self, unfolded(self, member->inputs[i]));
  for (guint i = 0; i < member->n_settings; i++)
    if (!member->settings[i].baked)
      g_array_append_vals(self->code, member->settings[i].terms, member->settings[i].n_terms);
  return self->list->result >= 0;
}

static void turn_into_list(const Maker *self, PxwStep *root)
{
  PxwArena *arena = self->flow->arena;
  /* The root may be a member and a form itself, and those must stay as they are. */
  PxwStep *original = pxw_arena_alloc(arena, PxwStep, 1);
  *original = *root;
  GPtrArray *arrays[] = {self->members, self->list->forms};
  for (guint i = 0; i < G_N_ELEMENTS(arrays); i++)
    if (arrays[i]->pdata[arrays[i]->len - 1] == root)
      arrays[i]->pdata[arrays[i]->len - 1] = original;

  PxwSetting *entries = pxw_arena_alloc(arena, PxwSetting, 1);
  *entries = (PxwSetting){"entries", (const PxwTerm *)self->code->data, self->code->len};
  root->kind = PXW_STEP_LIST;
  root->type = NULL;
  root->list = self->list;
  root->folded = self->members;
  root->inputs = (PxwStep **)self->inputs->pdata;
  root->n_inputs = self->inputs->len;
  root->n_settings = 0;
  root->tables = pxw_arena_alloc(arena, PxwTable, 1);
  root->tables[0] =
      (PxwTable){entries->name, pxw_term_constant(self->flow->terms, self->code->len), entries};
  root->n_tables = 1;
  root->nodes = pxw_arena_pointers(arena);
  for (guint i = 0; i < self->members->len; i++)
    pxw_step_adopt_nodes(root, self->members->pdata[i]);
}

/* A set that needs too many inputs or registers stays as it is, and fusion cuts it up. */
static void make_list(PxwFlow *flow, PxwStep *root, PxwStep *const *roots)
{
  PxwArena *arena = flow->arena;
  Maker self = {flow,
                root,
                roots,
                pxw_arena_pointers(arena),
                pxw_arena_pointers(arena),
                pxw_arena_table(arena),
                pxw_arena_table(arena),
                .code = pxw_arena_array(arena, sizeof(PxwTerm)),
                .list = pxw_arena_alloc(arena, PxwList, 1)};
  self.list->forms = pxw_arena_pointers(arena);
  collect_members(&self);
  if (self.inputs->len > MAX_INPUTS)
    return;
  for (guint i = 0; i < self.inputs->len; i++)
    claim_register(&self, self.inputs->pdata[i]);
  for (guint i = 0; i < self.members->len; i++)
    if (!put_entry(&self, self.members->pdata[i]))
      return;
  turn_into_list(&self, root);
}

void pxw_make_lists(PxwFlow *flow)
{
  PxwStep *const *roots = find_roots(flow);
  const PxwCost *costs = pxw_estimate_costs(flow);
  double *code = pxw_arena_alloc(flow->arena, double, flow->steps->len);
  guint *counts = pxw_arena_alloc(flow->arena, guint, flow->steps->len);
  double limit = flow->options->target.gpu_shape ? MAX_GPU_CODE : MAX_CPU_CODE;
  for (guint i = 0; i < flow->steps->len; i++) {
    PxwStep *step = flow->steps->pdata[i];
    if (!roots[i])
      continue;
    code[roots[i]->index] +=
        costs[i].code + (step->folded ? FOLDED_STEP_CODE * step->folded->len : 0);
    counts[roots[i]->index]++;
    /* One long node is no shorter in a list. */
    if (roots[i] == step &&
        ((code[i] > limit && counts[i] >= MIN_MEMBERS) || counts[i] > MAX_STRAIGHT_STEPS))
      make_list(flow, step, roots);
  }
  pxw_flow_sweep(flow);
}
