#include "ui/app/shortcuts.h"

#include <glib/gi18n.h>

#include "ui/dialogs/message.h"
#include "ui/dialogs/rows.h"

static const char studies[] = N_("Studies");
static const char editing[] = N_("Editing");
static const char exporting[] = N_("Export");
static const char charts[] = N_("Charts");
static const char general[] = N_("General");

static const struct {
  const char *group;
  const char *title;
  const char *keys;       /* as listed */
  const char *action;     /* NULL where a widget handles the keys */
  const char *spare_keys; /* work too, without being listed */
} shortcuts[] = {
    {studies, N_("New study"), "<Control>n", "app.new"},
    {studies, N_("Open"), "<Control>o", "win.open"},
    {studies, N_("Examples"), "<Control><Shift>o", "win.examples"},
    {studies, N_("Save"), "<Control>s", "win.save"},
    {studies, N_("Save as"), "<Control><Shift>s", "win.save-as"},
    {studies, N_("Close the window"), "<Control>w", "win.close"},

    {editing, N_("Undo"), "<Control>z", "win.undo"},
    {editing, N_("Redo"), "<Control><Shift>z", "win.redo", "<Control>y"},
    {editing, N_("Rename the roll"), "F2"},
    {editing, N_("Duplicate the roll or step"), "<Control>d"},
    {editing, N_("Move the roll or step up or down"), "<Alt>Up <Alt>Down"},
    {editing, N_("Remove the step"), "Delete"},
    {editing, N_("Find settings"), "<Control>f", "win.find-settings"},
    {editing, N_("Dice notation"), "F1", "win.reference"},

    {exporting, N_("Export the chart"), "<Control>e", "win.export"},
    {exporting, N_("Export all charts"), "<Control><Shift>e", "win.export-all"},
    {exporting, N_("Copy the chart as an image"), "<Control><Shift>c", "win.copy-chart"},

    {charts, N_("Add a chart"), "<Control>t", "win.add-chart"},
    {charts, N_("Next chart"), "<Control>Page_Down", "win.next-chart"},
    {charts, N_("Previous chart"), "<Control>Page_Up", "win.previous-chart"},
    {charts, N_("Go to the chart"), "<Control>l", "win.focus-chart"},
    {charts, N_("Read out values on the chart"), "Left Right"},
    {charts, N_("Annotate the point that is read out"), "Return"},
    {charts, N_("Show or hide series on the chart"), "<Shift>F10"},
    {charts, N_("Zoom in"), "<Control>plus", "win.zoom-in", "<Control>equal"},
    {charts, N_("Zoom out"), "<Control>minus", "win.zoom-out", "<Control>KP_Subtract"},
    {charts, N_("Reset the zoom"), "<Control>0", "win.zoom-reset", "<Control>KP_0"},

    {general, N_("Show or hide the sidebar"), "F9", "win.toggle-sidebar"},
    {general, N_("Show or hide the table"), "<Control>j", "win.toggle-numbers"},
    {general, N_("Main menu"), "F10"},
    {general, N_("Keyboard shortcuts"), "<Control>question", "win.show-help-overlay"},
    {general, N_("Quit"), "<Control>q", "app.quit"},
};

void pip_shortcuts_install(GtkApplication *application) {
  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    const char *keys[] = {shortcuts[i].keys, shortcuts[i].spare_keys, NULL};

    if (shortcuts[i].action != NULL)
      gtk_application_set_accels_for_action(application, shortcuts[i].action, keys);
  }
}

/* Not a GtkShortcutsWindow, whose pages neither scroll nor fit a small screen. */
GtkWindow *pip_shortcuts_window_new(GtkWindow *parent) {
  AdwPreferencesWindow *window =
      g_object_new(ADW_TYPE_PREFERENCES_WINDOW, "title", _("Keyboard Shortcuts"), "default-width",
                   560, "default-height", 560, NULL);
  AdwPreferencesPage *page = ADW_PREFERENCES_PAGE(adw_preferences_page_new());
  AdwPreferencesGroup *group = NULL;

  for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++) {
    if (i == 0 || shortcuts[i].group != shortcuts[i - 1].group) {
      g_autofree char *title = g_markup_escape_text(_(shortcuts[i].group), -1);

      group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title, NULL);
      adw_preferences_page_add(page, group);
    }
    adw_action_row_add_suffix(
        ADW_ACTION_ROW(pip_row_add(group, ADW_TYPE_ACTION_ROW, _(shortcuts[i].title))),
        g_object_new(GTK_TYPE_SHORTCUT_LABEL, "accelerator", shortcuts[i].keys, "valign",
                     GTK_ALIGN_CENTER, NULL));
  }
  adw_preferences_window_add(window, page);
  return pip_dialog_attach(window, parent);
}
