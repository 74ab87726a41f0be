#include "ui/widgets/stepper.h"

#include "mechanics/whole.h"
#include "ui/widgets/util.h"

/* An adjustment counts in doubles, and GTK sizes a spin button by its range. */
#define MAX_STEPPED 1000000000000000
#define MIN_CHARS 4
#define MAX_CHARS 16

struct _PipStepper {
  AdwBin parent_instance;
  GtkSpinButton *spin;
  gint64 min;
  gint64 max;
  gint64 usual;
  gboolean typed; /* since the text was last set from outside */
  gboolean waits;
  gboolean invalid;
};

static guint edited_signal;

G_DEFINE_FINAL_TYPE(PipStepper, pip_stepper, ADW_TYPE_BIN)

static const char *get_text(PipStepper *self) {
  return gtk_editable_get_text(GTK_EDITABLE(self->spin));
}

static void follow_text(PipStepper *self) {
  const char *text = get_text(self);
  gint64 number = self->usual;
  gboolean steps = *text == '\0' || pip_whole_parse(text, &number);
  double value = CLAMP(number, self->min, self->max);
  glong length = g_utf8_strlen(text, -1);

  PIP_UNHEARD (self->spin, self) {
    if (*text == '\0')
      gtk_adjustment_configure(gtk_spin_button_get_adjustment(self->spin), value, value - 1,
                               value + 1, 1, 1, 0);
    else
      gtk_adjustment_configure(gtk_spin_button_get_adjustment(self->spin), value,
                               steps ? self->min : value, steps ? self->max : value, 1, 10, 0);
  }

  PIP_FOR_EACH_CHILD (child, self->spin)
    if (GTK_IS_BUTTON(child))
      gtk_widget_set_visible(child, steps);
  gtk_editable_set_max_width_chars(GTK_EDITABLE(self->spin),
                                   steps ? CLAMP(length, MIN_CHARS, MAX_CHARS) : MAX_CHARS);
}

static void text_changed_cb(PipStepper *self) {
  self->typed = TRUE;
  follow_text(self);
  if (!self->waits)
    g_signal_emit(self, edited_signal, 0, get_text(self));
}

static void set_number(PipStepper *self, gint64 number) {
  g_autofree char *text = g_strdup_printf("%lld", (long long)number);

  pip_stepper_show_text(self, text);
}

static void stepped_cb(PipStepper *self) {
  set_number(self,
             *get_text(self) == '\0' ? self->usual : (gint64)gtk_spin_button_get_value(self->spin));
  g_signal_emit(self, edited_signal, 0, get_text(self));
}

/* The text is the truth here, so the spin button may neither read nor rewrite it. It asks on Enter,
 * and when the focus leaves. */
static int input_cb(PipStepper *self, double *value) {
  if (self->waits && self->typed) {
    self->typed = FALSE;
    g_signal_emit(self, edited_signal, 0, get_text(self));
  }
  *value = gtk_spin_button_get_value(self->spin);
  return TRUE;
}

static gboolean output_cb(GtkSpinButton *spin) {
  return TRUE;
}

static gboolean pip_stepper_grab_focus(GtkWidget *widget) {
  return gtk_widget_grab_focus(GTK_WIDGET(PIP_STEPPER(widget)->spin));
}

static void pip_stepper_set_property(GObject *object, guint id, const GValue *value,
                                     GParamSpec *spec) {
  pip_stepper_show_text(PIP_STEPPER(object), g_value_get_string(value));
}

static void pip_stepper_class_init(PipStepperClass *klass) {
  G_OBJECT_CLASS(klass)->set_property = pip_stepper_set_property;
  g_object_class_install_property(G_OBJECT_CLASS(klass), 1,
                                  g_param_spec_string("text", NULL, NULL, "", G_PARAM_WRITABLE));
  GTK_WIDGET_CLASS(klass)->grab_focus = pip_stepper_grab_focus;
  edited_signal = g_signal_new("edited", PIP_TYPE_STEPPER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void pip_stepper_init(PipStepper *self) {
  self->min = -MAX_STEPPED;
  self->max = MAX_STEPPED;
  self->spin = g_object_new(GTK_TYPE_SPIN_BUTTON, "width-chars", MIN_CHARS, "max-width-chars",
                            MIN_CHARS, "enable-undo", FALSE, NULL);
  g_signal_connect_swapped(self->spin, "input", G_CALLBACK(input_cb), self);
  g_signal_connect(self->spin, "output", G_CALLBACK(output_cb), NULL);
  g_signal_connect_swapped(self->spin, "changed", G_CALLBACK(text_changed_cb), self);
  g_signal_connect_swapped(self->spin, "value-changed", G_CALLBACK(stepped_cb), self);
  pip_ignore_scrolling(GTK_WIDGET(self->spin));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->spin));
  gtk_widget_set_valign(GTK_WIDGET(self), GTK_ALIGN_CENTER);
}

GtkWidget *pip_stepper_new(const char *name, gint64 min, gint64 max) {
  PipStepper *self = g_object_new(PIP_TYPE_STEPPER, NULL);

  self->min = MAX(min, -MAX_STEPPED);
  self->max = MIN(max, MAX_STEPPED);
  pip_stepper_set_name(self, name);
  follow_text(self);
  return GTK_WIDGET(self);
}

void pip_stepper_set_name(PipStepper *self, const char *name) {
  pip_set_accessible_name(GTK_WIDGET(self->spin), name);
}

void pip_stepper_allow_empty(PipStepper *self, const char *meaning, gint64 usual) {
  self->usual = usual;
  gtk_text_set_placeholder_text(GTK_TEXT(gtk_editable_get_delegate(GTK_EDITABLE(self->spin))),
                                meaning);
  gtk_editable_set_width_chars(GTK_EDITABLE(self->spin),
                               CLAMP(g_utf8_strlen(meaning, -1) + 1, MIN_CHARS, 7));
  follow_text(self);
}

void pip_stepper_wait_for_enter(PipStepper *self) {
  self->waits = TRUE;
}

void pip_stepper_show_text(PipStepper *self, const char *text) {
  if (g_str_equal(get_text(self), text))
    return;
  pip_editable_show(self->spin, self, text);
  gtk_editable_set_position(GTK_EDITABLE(self->spin), -1);
  self->typed = FALSE;
  follow_text(self);
}

void pip_stepper_show_number(PipStepper *self, gint64 number) {
  gint64 shown;

  if (self->typed && pip_has_focus_within(GTK_WIDGET(self)) &&
      (self->waits || !pip_whole_parse(get_text(self), &shown) || shown == number))
    return;
  set_number(self, number);
  pip_stepper_set_invalid(self, FALSE);
}

void pip_stepper_set_invalid(PipStepper *self, gboolean invalid) {
  if (self->invalid == invalid)
    return;
  self->invalid = invalid;
  pip_set_style_class(GTK_WIDGET(self->spin), "error", invalid);
  gtk_accessible_update_state(GTK_ACCESSIBLE(self->spin), GTK_ACCESSIBLE_STATE_INVALID,
                              invalid ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE,
                              -1);
}
