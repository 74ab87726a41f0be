/* Ties each roll to the dice that the study shares, and to the other rolls that it uses. */

#include "mechanics/links.h"
#include "notation/nearest.h"
#include "steps/mend.h"
#include "study/private.h"

typedef struct {
  PipRoll *roll;
  char *name;    /* as a formula writes it */
  GArray *links; /* of PipLink, at first without targets */
  gboolean linked;
} Node;

typedef struct {
  Node *nodes;
  guint n_nodes;
} Graph;

static Node *find_by_id(const Graph *self, guint id) {
  for (guint i = 0; i < self->n_nodes; i++)
    if (pip_part_get_id(self->nodes[i].roll) == id)
      return &self->nodes[i];
  return NULL;
}

static PipLink look_up(const Graph *self, const char *name) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();
  PipLink link = {g_strdup(name)};

  for (guint i = 0; i < self->n_nodes; i++) {
    g_ptr_array_add(names, self->nodes[i].name);
    if (!pip_name_equal(self->nodes[i].name, name))
      continue;
    if (link.id)
      return (PipLink){link.name, .fault = g_strdup_printf(
                                      _("Several rolls are named “%s”. Rename one of them"), name)};
    link.id = pip_part_get_id(self->nodes[i].roll);
  }
  if (!link.id) {
    g_autoptr(GError) error = NULL;
    pip_error_set(&error, PIP_ERROR_INVALID, PIP_NOWHERE, _("There is no roll named “%s”"), name);
    pip_error_suggest(&error, PIP_NOWHERE, name, names);
    link.fault = g_strdup(error->message);
  }
  return link;
}

static void list_links(const Graph *self, Node *node) {
  g_autoptr(GArray) uses = pip_settings_list_uses(pip_roll_get_settings(node->roll));
  g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

  node->links = pip_links_new();
  for (guint i = 0; i < uses->len; i++) {
    const char *name = g_array_index(uses, PipPlacedUse, i).use->roll;
    if (!g_hash_table_add(seen, pip_name_fold(name)))
      continue;
    PipLink link = look_up(self, name);
    g_array_append_val(node->links, link);
  }
}

/* "B → C → A", for the way from one roll to another; NULL where there is none. */
static char *find_way(const Graph *self, const Node *from, const Node *to, GHashTable *seen) {
  if (from == to)
    return g_strdup(to->name);
  if (!g_hash_table_add(seen, (gpointer)from))
    return NULL;
  for (guint i = 0; i < from->links->len; i++) {
    const Node *next = find_by_id(self, g_array_index(from->links, PipLink, i).id);
    g_autofree char *rest = next ? find_way(self, next, to, seen) : NULL;
    if (rest)
      return g_strconcat(from->name, " → ", rest, NULL);
  }
  return NULL;
}

static void link_node(const Graph *self, Node *node) {
  if (node->linked)
    return;
  node->linked = TRUE;
  for (guint i = 0; i < node->links->len; i++) {
    PipLink *link = &g_array_index(node->links, PipLink, i);
    Node *target = find_by_id(self, link->id);
    if (!target)
      continue;
    /* An automatic name would change with the roll, its neighbours and the language. */
    g_object_set(target->roll, "name", pip_roll_get_display_name(target->roll), NULL);

    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autofree char *way_back = find_way(self, target, node, seen);
    if (way_back) {
      link->fault = g_strdup_printf(_("A roll cannot use itself: %s → %s"), node->name, way_back);
    } else {
      link_node(self, target);
      link->target = pip_settings_ref(pip_roll_get_settings(target->roll));
    }
  }
  pip_roll_take_linked(node->roll,
                       pip_settings_with_links(pip_roll_get_settings(node->roll), node->links));
}

static void link_rolls(PipStudy *study) {
  guint n_rolls = pip_study_get_n_rolls(study);
  g_autofree Node *nodes = g_new0(Node, n_rolls);
  Graph graph = {nodes, n_rolls};

  for (guint i = 0; i < n_rolls; i++) {
    PipRoll *roll = pip_study_get_roll(study, i);
    nodes[i] = (Node){roll, pip_roll_name_tidy(pip_roll_get_display_name(roll))};
  }
  for (guint i = 0; i < n_rolls; i++)
    list_links(&graph, &nodes[i]);
  for (guint i = 0; i < n_rolls; i++)
    link_node(&graph, &nodes[i]);
  for (guint i = 0; i < n_rolls; i++) {
    g_free(nodes[i].name);
    g_array_unref(nodes[i].links);
  }
}

static guint count_named(PipStudy *self, const char *name) {
  guint count = 0;

  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    g_autofree char *own =
        pip_roll_name_tidy(pip_roll_get_display_name(pip_study_get_roll(self, i)));
    count += pip_name_equal(own, name);
  }
  return count;
}

static void rename_uses(PipStudy *self, const char *roll, const char *result,
                        const char *new_name) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    PipRoll *user = pip_study_get_roll(self, i);
    g_autoptr(PipSettings) settings =
        pip_settings_with_use_renamed(pip_roll_get_settings(user), roll, result, new_name);
    if (settings != pip_roll_get_settings(user))
      pip_roll_set_settings(user, settings);
  }
  g_autofree char *text = pip_text_rename_use(pip_study_get_shared(self), roll, result, new_name);
  g_object_set(self, "shared", text, NULL);
}

static gboolean has_faulty_text(const PipSettings *settings) {
  for (int i = 0; i < pip_settings_get_n_slots(settings); i++) {
    const PipNumber *number = pip_settings_get_number(settings, pip_settings_get_slot(settings, i));
    if (number && !pip_number_check(number, NULL))
      return TRUE;
  }
  return !pip_settings_check_program(settings, NULL);
}

static gboolean is_used_as(PipStudy *self, PipRoll *roll, const char *name) {
  gboolean any_faulty = FALSE;

  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    const PipSettings *settings = pip_roll_get_settings(pip_study_get_roll(self, i));
    const PipLink *link = pip_settings_find_link(settings, name);
    if (link && link->id == pip_part_get_id(roll))
      return TRUE;
    any_faulty |= has_faulty_text(settings);
  }
  /* Texts with an error have no links, and neither have shared dice that nothing rolls. */
  return (any_faulty || *pip_study_get_shared(self)) && count_named(self, name) == 0;
}

/* Where another roll has the new name, the uses are left to fail rather than to change sides. */
static void follow_renaming(PipStudy *self, PipRoll *renamed, const char *before) {
  g_autofree char *name = pip_roll_name_tidy(before);
  g_autofree char *new_name = pip_roll_name_tidy(pip_roll_get_display_name(renamed));

  if (is_used_as(self, renamed, name) && count_named(self, new_name) <= 1)
    rename_uses(self, name, NULL, new_name);
}

void pip_roll_rename_used_result(PipRoll *self, const char *name, const char *new_name) {
  g_autofree char *roll = pip_roll_name_tidy(pip_roll_get_display_name(self));

  if (count_named(pip_part_get_study(self), roll) == 1)
    rename_uses(pip_part_get_study(self), roll, name, new_name);
}

static void share_dice(PipStudy *self) {
  for (guint i = 0; i < pip_study_get_n_rolls(self); i++) {
    PipRoll *roll = pip_study_get_roll(self, i);
    pip_roll_take_linked(
        roll, pip_settings_with_shared(pip_roll_get_settings(roll), pip_study_get_shared(self)));
  }
}

void pip_study_refresh_rolls(PipStudy *self) {
  g_autoptr(GPtrArray) before = g_ptr_array_new_with_free_func(g_free);

  for (guint i = 0; i < pip_study_get_n_rolls(self); i++)
    g_ptr_array_add(before, g_strdup(pip_roll_get_display_name(pip_study_get_roll(self, i))));
  share_dice(self);
  pip_study_refresh_roll_names(self);
  for (guint i = 0; i < before->len; i++)
    if (!g_str_equal(before->pdata[i], pip_roll_get_display_name(pip_study_get_roll(self, i))))
      follow_renaming(self, pip_study_get_roll(self, i), before->pdata[i]);
  share_dice(self);
  link_rolls(self);
}
