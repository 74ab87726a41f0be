#include "ui/workspace.h"

#include <glib/gi18n.h>

#include "study/edit.h"
#include "ui/widgets/shown-text.h"

struct _PipWorkspace {
  GObject parent_instance;
  PipDocument *document;
  PipChartUpdater *updater;
  GBindingGroup *bindings;
  guint chart_id;
  guint chart_index; /* where to go when that chart is removed */
  guint roll_id;
  gboolean roll_to_show;
  guint refresh;
};

static guint changed_signal;
static guint show_roll_signal;
static guint message_signal;

G_DEFINE_FINAL_TYPE(PipWorkspace, pip_workspace, G_TYPE_OBJECT)

static gboolean refresh_cb(gpointer data) {
  PipWorkspace *self = data;
  PipChart *chart = pip_workspace_get_chart(self);

  self->refresh = 0;
  self->chart_id = pip_part_get_id(chart);
  self->chart_index = pip_study_get_index(pip_workspace_get_study(self), chart);
  g_binding_group_set_source(self->bindings, chart);
  pip_chart_updater_request(self->updater, chart);
  g_signal_emit(self, changed_signal, 0);
  if (self->roll_to_show && pip_workspace_get_roll(self) != NULL)
    g_signal_emit(self, show_roll_signal, 0, pip_workspace_get_roll(self));
  self->roll_to_show = FALSE;
  return G_SOURCE_REMOVE;
}

void pip_workspace_queue_refresh(PipWorkspace *self) {
  if (self->refresh == 0)
    self->refresh = g_idle_add_full(G_PRIORITY_HIGH, refresh_cb, self, NULL);
}

/* A chart that is added, or that undo brings back, comes into view. */
static void charts_changed_cb(PipWorkspace *self, guint position, guint removed, guint added) {
  if (added == 1 && removed == 0)
    self->chart_id = pip_part_get_id(pip_study_get_chart(pip_workspace_get_study(self), position));
}

static void pip_workspace_finalize(GObject *object) {
  PipWorkspace *self = PIP_WORKSPACE(object);

  g_clear_handle_id(&self->refresh, g_source_remove);
  g_object_unref(self->bindings);
  g_object_unref(self->updater);
  g_object_unref(self->document);
  G_OBJECT_CLASS(pip_workspace_parent_class)->finalize(object);
}

static void pip_workspace_class_init(PipWorkspaceClass *klass) {
  G_OBJECT_CLASS(klass)->finalize = pip_workspace_finalize;
  changed_signal = g_signal_new("changed", PIP_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
  show_roll_signal = g_signal_new("show-roll", PIP_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, PIP_TYPE_ROLL);
  message_signal = g_signal_new("message", PIP_TYPE_WORKSPACE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void pip_workspace_init(PipWorkspace *self) {
  self->updater = pip_chart_updater_new();
  self->bindings = g_binding_group_new();
}

PipWorkspace *pip_workspace_new(PipDocument *document) {
  PipWorkspace *self = g_object_new(PIP_TYPE_WORKSPACE, NULL);
  PipStudy *study = pip_document_get_study(document);

  self->document = g_object_ref(document);
  g_signal_connect_object(study, "changed", G_CALLBACK(pip_workspace_queue_refresh), self,
                          G_CONNECT_SWAPPED);
  g_signal_connect_object(pip_study_get_charts(study), "items-changed",
                          G_CALLBACK(charts_changed_cb), self, G_CONNECT_SWAPPED);
  refresh_cb(self);
  return self;
}

PipWorkspace *pip_workspace_attach(PipWorkspace *self, gpointer widget, GCallback refresh) {
  g_object_set_data_full(widget, "pip-workspace", g_object_ref(self), g_object_unref);
  if (refresh != NULL)
    g_signal_connect_object(self, "changed", refresh, widget, G_CONNECT_SWAPPED);
  return self;
}

PipDocument *pip_workspace_get_document(PipWorkspace *self) {
  return self->document;
}

PipStudy *pip_workspace_get_study(PipWorkspace *self) {
  return pip_document_get_study(self->document);
}

PipHistory *pip_workspace_get_history(PipWorkspace *self) {
  return pip_document_get_history(self->document);
}

PipChartUpdater *pip_workspace_get_updater(PipWorkspace *self) {
  return self->updater;
}

GBindingGroup *pip_workspace_get_bindings(PipWorkspace *self) {
  return self->bindings;
}

PipChart *pip_workspace_get_chart(PipWorkspace *self) {
  PipStudy *study = pip_workspace_get_study(self);
  PipChart *chart = pip_study_find_chart(study, self->chart_id);

  if (chart != NULL)
    return chart;
  return pip_study_get_chart(study, MIN(self->chart_index, pip_study_get_n_charts(study) - 1));
}

void pip_workspace_set_chart(PipWorkspace *self, PipChart *chart) {
  self->chart_id = pip_part_get_id(chart);
  pip_workspace_queue_refresh(self);
}

gboolean pip_workspace_has_steps(PipWorkspace *self) {
  PipStudy *study = pip_workspace_get_study(self);

  for (guint i = 0; i < pip_study_get_n_rolls(study); i++)
    if (pip_roll_get_kind(pip_study_get_roll(study, i))->reads_shared)
      return TRUE;
  return FALSE;
}

PipRoll *pip_workspace_get_roll(PipWorkspace *self) {
  PipStudy *study = pip_workspace_get_study(self);
  PipRoll *roll = pip_study_find_roll(study, self->roll_id);

  if (roll == NULL && pip_study_get_n_rolls(study) > 0)
    return pip_study_get_roll(study, 0);
  return roll;
}

void pip_workspace_set_roll(PipWorkspace *self, PipRoll *roll) {
  if (!self->roll_to_show)
    self->roll_id = pip_part_get_id(roll);
}

void pip_workspace_show_roll(PipWorkspace *self, PipRoll *roll) {
  self->roll_id = pip_part_get_id(roll);
  self->roll_to_show = TRUE;
  pip_workspace_queue_refresh(self);
}

void pip_workspace_tell(PipWorkspace *self, const char *text) {
  g_signal_emit(self, message_signal, 0, text, FALSE);
}

void pip_workspace_tell_undoable(PipWorkspace *self, const char *text) {
  g_signal_emit(self, message_signal, 0, text, TRUE);
}

gboolean pip_workspace_check_added(PipWorkspace *self, gpointer part) {
  if (part == NULL) {
    g_autofree char *text = g_strdup_printf(
        _("A study can hold up to %d each of rolls, knobs and charts."), PIP_MAX_STUDY_PARTS);

    pip_workspace_tell(self, text);
  }
  return part != NULL;
}

void pip_workspace_remove(PipWorkspace *self, gpointer part) {
  PipStudy *study = pip_workspace_get_study(self);
  g_autofree char *name = NULL;
  g_autofree char *text = NULL;

  if (PIP_IS_ROLL(part)) {
    name = g_strdup(pip_roll_get_display_name(part));
    pip_study_remove_roll(study, part);
  } else if (PIP_IS_KNOB(part)) {
    name = g_strdup(pip_knob_get_title(part));
    pip_study_remove_knob(study, part);
  } else {
    name = g_strdup(pip_chart_get_display_name(part));
    pip_study_remove_chart(study, part);
  }
  text = g_strdup_printf(_("“%s” removed"), PIP_SHOWN_NAME(name));
  pip_workspace_tell_undoable(self, text);
}

void pip_workspace_move(PipWorkspace *self, gpointer part, int places) {
  PipStudy *study = pip_workspace_get_study(self);

  pip_study_move(study, part, MAX((int)pip_study_get_index(study, part) + places, 0));
}
