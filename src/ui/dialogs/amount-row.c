#include "ui/dialogs/amount-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/number-text.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

/* Whole numbers up to here are exact in a double. */
#define LARGEST 9e15

struct _PipAmountRow {
  AdwActionRow parent_instance;

  GtkEntry *entry;
  GtkLabel *unit;

  double value;
  double minimum;
  double maximum;
  gboolean whole;
  gboolean valid;
};

G_DEFINE_FINAL_TYPE(PipAmountRow, pip_amount_row, ADW_TYPE_ACTION_ROW)

enum {
  PROP_MINIMUM = 1,
  PROP_MAXIMUM,
  PROP_WHOLE,
  PROP_UNIT,
  PROP_PLACEHOLDER
};

static guint changed_signal;

static gboolean read_entry(PipAmountRow *self, double *value) {
  g_autofree char *text = pip_tidy_number(gtk_editable_get_text(GTK_EDITABLE(self->entry)));
  char *end;

  g_strdelimit(text, ",", '.');
  if (*text == '\0') {
    *value = NAN;
    return gtk_entry_get_placeholder_text(self->entry) != NULL;
  }

  *value = g_ascii_strtod(text, &end);
  /* "1,200" is not 1.2 pixels, so whole numbers take no mark at all. */
  if (end == text || (self->whole && strchr(text, '.') != NULL))
    return FALSE;
  g_strchug(end);
  return (*end == '\0' || g_str_equal(end, gtk_label_get_text(self->unit))) &&
         *value >= self->minimum && *value <= self->maximum &&
         (!self->whole || *value == floor(*value));
}

static char *explain(PipAmountRow *self) {
  if (self->maximum >= LARGEST)
    return g_strdup(self->whole ? _("Enter a whole number.") : _("Enter a number."));
  return g_strdup_printf(self->whole ? _("Enter a whole number from %g to %g.")
                                     : _("Enter a number from %g to %g."),
                         self->minimum, self->maximum);
}

static void set_valid(PipAmountRow *self, gboolean valid) {
  g_autofree char *reason = valid ? g_strdup("") : explain(self);

  self->valid = valid;
  adw_action_row_set_subtitle(ADW_ACTION_ROW(self), PIP_SHOWN(reason));
  (valid ? gtk_widget_remove_css_class : gtk_widget_add_css_class)(GTK_WIDGET(self->entry),
                                                                   "error");
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_STATE_INVALID,
                              valid ? GTK_ACCESSIBLE_INVALID_FALSE : GTK_ACCESSIBLE_INVALID_TRUE,
                              -1);
}

static gboolean is_same(double a, double b) {
  return (isnan(a) && isnan(b)) || fabs(a - b) <= 1e-12 * fabs(a);
}

static void entry_changed_cb(PipAmountRow *self) {
  double value;
  gboolean valid = read_entry(self, &value);
  gboolean changed = valid != self->valid || (valid && !is_same(value, self->value));

  set_valid(self, valid);
  if (valid)
    self->value = value;
  if (changed)
    g_signal_emit(self, changed_signal, 0);
}

static void title_changed_cb(PipAmountRow *self) {
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->entry), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                 adw_preferences_row_get_title(ADW_PREFERENCES_ROW(self)), -1);
}

static void pip_amount_row_set_property(GObject *object, guint id, const GValue *value,
                                        GParamSpec *spec) {
  PipAmountRow *self = PIP_AMOUNT_ROW(object);

  switch (id) {
  case PROP_MINIMUM:
    self->minimum = g_value_get_double(value);
    break;
  case PROP_MAXIMUM:
    self->maximum = g_value_get_double(value);
    break;
  case PROP_WHOLE:
    self->whole = g_value_get_boolean(value);
    break;
  case PROP_UNIT:
    gtk_label_set_text(self->unit, g_value_get_string(value));
    break;
  case PROP_PLACEHOLDER:
    gtk_entry_set_placeholder_text(self->entry, g_value_get_string(value));
  }
}

static gboolean pip_amount_row_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(PIP_AMOUNT_ROW(widget)->entry));
}

static void pip_amount_row_class_init(PipAmountRowClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS(klass);
  const GParamFlags flags = G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS;
  GParamSpec *properties[] = {
      [PROP_MINIMUM] =
          g_param_spec_double("minimum", NULL, NULL, -LARGEST, LARGEST, -LARGEST, flags),
      [PROP_MAXIMUM] =
          g_param_spec_double("maximum", NULL, NULL, -LARGEST, LARGEST, LARGEST, flags),
      [PROP_WHOLE] = g_param_spec_boolean("whole", NULL, NULL, FALSE, flags),
      [PROP_UNIT] = g_param_spec_string("unit", NULL, NULL, "", flags),
      [PROP_PLACEHOLDER] = g_param_spec_string("placeholder", NULL, NULL, NULL, flags),
  };

  GTK_WIDGET_CLASS(klass)->grab_focus = pip_amount_row_grab_focus;
  object_class->set_property = pip_amount_row_set_property;
  for (guint id = PROP_MINIMUM; id < G_N_ELEMENTS(properties); id++)
    g_object_class_install_property(object_class, id, properties[id]);
  changed_signal = g_signal_new("changed", G_TYPE_FROM_CLASS(klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 0);
}

static void pip_amount_row_init(PipAmountRow *self) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

  self->value = NAN;
  self->minimum = -LARGEST;
  self->maximum = LARGEST;
  self->valid = TRUE;
  self->entry =
      g_object_new(GTK_TYPE_ENTRY, "valign", GTK_ALIGN_CENTER, "xalign", 1.0F, "width-chars", 10,
                   "max-width-chars", 10, "input-purpose", GTK_INPUT_PURPOSE_NUMBER, NULL);
  self->unit = g_object_new(GTK_TYPE_LABEL, "width-chars", 3, "xalign", 0.0F, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->unit), "dim-label");
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->entry));
  gtk_box_append(GTK_BOX(box), GTK_WIDGET(self->unit));
  adw_action_row_add_suffix(ADW_ACTION_ROW(self), box);
  gtk_widget_set_focusable(GTK_WIDGET(self), FALSE);
  g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(entry_changed_cb), self);
  g_signal_connect(self, "notify::title", G_CALLBACK(title_changed_cb), NULL);
}

double pip_amount_row_get_value(PipAmountRow *self) {
  return self->value;
}

void pip_amount_row_set_value(PipAmountRow *self, double value) {
  if (is_same(value, self->value))
    return;
  g_autofree char *text = isnan(value) ? g_strdup("") : g_strdup_printf("%.15g", value);

  self->value = value;
  pip_editable_show(self->entry, self, text);
  set_valid(self, TRUE);
}

gboolean pip_amount_row_is_valid(PipAmountRow *self) {
  return self->valid;
}
