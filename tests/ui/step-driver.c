#include "step-driver.h"

#include "study/edit.h"
#include "ui/steps/blank-popover.h"
#include "ui/steps/step-row.h"
#include "ui/steps/token-widget.h"

PipWindow *driver_open_steps(const char *text) {
  return driver_open(pip_study_new_for_program(&pip_mechanic_steps, text, NULL));
}

const char *driver_get_steps(PipWindow *window) {
  return pip_settings_get_program(
      pip_roll_get_settings(pip_study_get_roll(pip_window_get_study(window), 0)));
}

GtkWidget *driver_find_step(PipWindow *window, const char *start) {
  g_autoptr(GPtrArray) rows = driver_list(window, PIP_TYPE_STEP_ROW);

  for (guint i = rows->len; i-- > 0;) {
    g_autofree char *words = pip_sentence_read(pip_step_row_get_sentence(rows->pdata[i]));

    if (g_str_has_prefix(words, start))
      return rows->pdata[i];
  }
  g_error("No step starts with “%s” in:\n%s", start, driver_get_steps(window));
}

GtkWidget *driver_find_blank(PipWindow *window, const char *step, const char *blank) {
  g_autoptr(GPtrArray) buttons = driver_list(driver_find_step(window, step), GTK_TYPE_BUTTON);

  for (guint i = 2 * buttons->len; i-- > 0;) {
    const PipToken *token = pip_token_widget_get_token(buttons->pdata[i % buttons->len]);

    if (token != NULL && g_strcmp0(i >= buttons->len ? token->text : token->role, blank) == 0)
      return buttons->pdata[i % buttons->len];
  }
  g_error("“%s” has no blank “%s” in:\n%s", step, blank, driver_get_steps(window));
}

static void wait_for_next_blank(PipWindow *window) {
  driver_settle(window);
  driver_wait_for_frame(window);
  driver_wait_for_frame(window);
}

void driver_open_blank(PipWindow *window, const char *step, const char *blank) {
  g_signal_emit_by_name(driver_find_blank(window, step, blank), "clicked");
  driver_settle(window);
}

static gpointer find_in_popover(PipWindow *window, GType type, const char *name) {
  gpointer popover = driver_find(window, PIP_TYPE_BLANK_POPOVER, NULL);
  gpointer found = popover != NULL ? driver_find(popover, type, name) : NULL;

  if (found == NULL)
    g_error("No open blank offers “%s” in:\n%s", name != NULL ? name : "a field",
            driver_get_steps(window));
  return found;
}

void driver_take_offer(PipWindow *window, const char *offer) {
  g_signal_emit_by_name(find_in_popover(window, GTK_TYPE_BUTTON, offer), "clicked");
  wait_for_next_blank(window);
}

void driver_fill_in(PipWindow *window, const char *text) {
  gpointer entry = find_in_popover(window, GTK_TYPE_ENTRY, NULL);

  gtk_editable_set_text(entry, text);
  g_signal_emit_by_name(entry, "activate");
  wait_for_next_blank(window);
}

void driver_add_step(PipWindow *window, const char *offer) {
  driver_click(window, "Add Step");
  driver_take_offer(window, offer);
}

void driver_enter(PipWindow *window, const char *name, const char *text) {
  driver_type(window, name, text);
  g_signal_emit_by_name(driver_find(window, GTK_TYPE_ENTRY, name), "activate");
  driver_settle(window);
}
