#include "results/export-charts.h"
#include "study/edit.h"
#include "support.h"
#include "ui/app/settings.h"
#include "ui/dialogs/export-all-dialog.h"
#include "ui/dialogs/export-dialog.h"
#include "ui/dialogs/folio-dialog.h"

static gpointer open_dialog(PipWindow *window, const char *action) {
  g_settings_reset(pip_settings_get(), "export-format");
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
  return find_window(ADW_TYPE_WINDOW);
}

static gboolean can_export(PipExportDialog *dialog) {
  return gtk_widget_is_sensitive(find_labelled(dialog, GTK_TYPE_BUTTON, "Export…"));
}

static void choose(gpointer dialog, const char *title, guint index) {
  AdwComboRow *row = NULL;

  WAIT_UNTIL((row = find_labelled(dialog, ADW_TYPE_COMBO_ROW, title)) != NULL);
  adw_combo_row_set_selected(row, index);
}

static GBytes *download(GdkTexture *texture) {
  gsize stride = (gsize)gdk_texture_get_width(texture) * 4;
  gsize size = stride * gdk_texture_get_height(texture);
  guchar *pixels = g_malloc(size);

  gdk_texture_download(texture, pixels, stride);
  return g_bytes_new_take(pixels, size);
}

static void test_file_is_the_preview(void) {
  g_autoptr(GFile) file = get_scratch_file("no extension");
  PipExportDialog *dialog = open_dialog(open_formula("2d6"), "export");

  choose(dialog, "Theme", PIP_THEME_PARCHMENT);
  type_into_row(dialog, "Title", "<b>&\"");
  choose(dialog, "Unit", PIP_UNIT_INCH);
  type_into_row(dialog, "Width", "3,5");
  type_into_row(dialog, "Height", "2.5 in");
  type_into_row(dialog, "Resolution", "200");
  WAIT_UNTIL(find_label(dialog, "700 × 500 pixels") != NULL);
  g_autoptr(GBytes) shown =
      download(GDK_TEXTURE(gtk_picture_get_paintable(find_widget(dialog, GTK_TYPE_PICTURE))));

  pip_export_dialog_write(dialog, file);
  WAIT_UNTIL(find_window(PIP_TYPE_EXPORT_DIALOG) == NULL);
  g_autoptr(GdkTexture) picture = gdk_texture_new_from_file(file, NULL);
  g_autoptr(GBytes) written = download(picture);
  g_assert_cmpint(gdk_texture_get_width(picture), ==, 700);
  g_assert_true(g_bytes_equal(shown, written));
  close_everything();
}

static void test_settings_are_edits_of_the_chart(void) {
  PipWindow *window = open_formula("2d6");
  PipChart *chart = pip_window_get_chart(window);

  g_object_set(pip_window_get_study(window), "title", "Earlier edit", NULL);
  GtkWidget *dialog = open_dialog(window, "export");
  choose(dialog, "Theme", PIP_THEME_GREYSCALE);
  choose(dialog, "Size", PIP_PRESET_SLIDE);
  type_into_row(dialog, "Y to", "12.5");
  type_into_row(dialog, "X from", "−3");
  type_into_row(dialog, "Text size", "3");
  g_assert_nonnull(find_label(dialog, "Enter a number from 7 to 200."));
  g_assert_cmpint(pip_chart_get_look(chart)->theme, ==, PIP_THEME_GREYSCALE);
  g_assert_cmpfloat(pip_chart_get_look(chart)->y_max, ==, 0.125);
  g_assert_cmpint(pip_chart_get_look(chart)->x_min, ==, -3);
  g_assert_cmpfloat(pip_chart_get_look(chart)->text_size, ==, 0);
  g_assert_cmpfloat(pip_chart_get_page(chart).width.value, ==, 1920);

  for (int i = 0; i < 10; i++)
    gtk_widget_activate_action(dialog, "history.undo", NULL);
  g_assert_cmpuint(adw_combo_row_get_selected(find_labelled(dialog, ADW_TYPE_COMBO_ROW, "Theme")),
                   ==, PIP_THEME_COLOUR);
  g_assert_false(pip_chart_get_look(chart)->has_y_max);
  g_assert_cmpfloat(pip_chart_get_page(chart).width.value, ==, 85);
  g_assert_cmpstr(pip_study_get_title(pip_window_get_study(window)), ==, "Earlier edit");
  gtk_widget_activate_action(dialog, "history.redo", NULL);
  g_assert_cmpint(pip_chart_get_look(chart)->theme, ==, PIP_THEME_GREYSCALE);
  close_everything();
}

static void test_a_grid_offers_only_what_it_follows(void) {
  PipWindow *window = open_formula("2d6");
  PipChart *chart = pip_window_get_chart(window);

  g_object_set(chart, "style", PIP_CHART_GRID, NULL);
  GtkWidget *dialog = open_dialog(window, "export");
  WAIT_UNTIL(find_label(dialog, "Colour of the shading") != NULL);
  g_assert_null(find_labelled(dialog, GTK_TYPE_TOGGLE_BUTTON, "Table"));
  g_assert_null(find_widget(dialog, ADW_TYPE_EXPANDER_ROW));
  adw_action_row_activate(find_labelled(dialog, ADW_TYPE_ACTION_ROW, "2d6"));
  WAIT_UNTIL(pip_chart_get_look(chart)->hidden != NULL &&
             pip_chart_get_look(chart)->hidden[0] != NULL);
  close_everything();
}

static void test_too_small_a_page_cannot_be_exported(void) {
  PipExportDialog *dialog = open_dialog(open_formula("2d6"), "export");

  WAIT_UNTIL(can_export(dialog));
  type_into_row(dialog, "Width", "5");
  WAIT_UNTIL(!can_export(dialog));
  g_assert_nonnull(find_label(find_widget(dialog, GTK_TYPE_STACK), "mm"));
  click(dialog, "CSV");
  WAIT_UNTIL(can_export(dialog));
  close_everything();
}

static void test_faulty_roll_is_not_left_out_silently(void) {
  PipWindow *window = open_formula("2d6");
  g_autoptr(PipSettings) faulty = pip_settings_new_formula("d6 / 0");

  g_object_set(pip_study_add_roll_with(pip_window_get_study(window), faulty), "name", "Oops", NULL);
  PipExportDialog *dialog = open_dialog(window, "export");
  WAIT_UNTIL(find_label(dialog, "Oops") != NULL);
  g_assert_false(can_export(dialog));
  close_everything();
}

static void test_failure_keeps_the_dialog(void) {
  g_autoptr(GFile) nowhere = get_scratch_file("nowhere/chart.png");
  g_autoptr(GFile) file = get_scratch_file("chart.CSV");
  PipExportDialog *dialog = open_dialog(open_formula("d4"), "export");

  WAIT_UNTIL(can_export(dialog));
  pip_export_dialog_write(dialog, nowhere);
  answer("Could Not Export", "cancel");
  pip_export_dialog_write(dialog, file);
  WAIT_UNTIL(find_window(PIP_TYPE_EXPORT_DIALOG) == NULL);
  g_autofree char *text = read_text(file);
  g_assert_true(g_str_has_prefix(text, "\xEF\xBB\xBFpanel,series,x,value,low,high"));
  g_assert_nonnull(strstr(text, ",4,0.25,"));
  close_everything();
}

static void test_export_all_asks_before_replacing(void) {
  PipWindow *window = open_formula("d4");
  PipChart *second = pip_study_add_chart(pip_window_get_study(window), NULL);
  g_autofree char *name = pip_chart_suggest_file_name(second, PIP_FORMAT_SVG, FALSE);
  g_autoptr(GFile) file = get_scratch_file(name);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  PipExportAllDialog *dialog = open_dialog(window, "export-all");

  write_text(file, "precious");
  click(dialog, "SVG");
  g_assert_nonnull(find_label(dialog, name));
  pip_export_all_dialog_write(dialog, folder);
  answer("Replace Files?", "cancel");
  g_autofree char *kept = read_text(file);
  g_assert_cmpstr(kept, ==, "precious");

  pip_export_all_dialog_write(dialog, folder);
  answer("Replace Files?", "replace");
  WAIT_UNTIL(find_label(window, "2 charts were exported.") != NULL);
  g_autofree char *replaced = read_text(file);
  g_assert_nonnull(strstr(replaced, "<svg"));
  close_everything();
}

static void test_export_all_reports_failures(void) {
  g_autoptr(GFile) nowhere = get_scratch_file("nowhere");
  PipExportAllDialog *dialog = open_dialog(open_formula("d4"), "export-all");

  pip_export_all_dialog_write(dialog, nowhere);
  WAIT_UNTIL(find_label(dialog, "1 chart could not be exported.") != NULL);
  close_everything();
}

static void test_export_all_follows_tables_and_titles(void) {
  PipWindow *window = open_formula("d4");
  PipChart *chart = pip_window_get_chart(window);
  g_autoptr(PipLook) look = pip_look_copy(pip_chart_get_look(chart));
  g_autoptr(GFile) file = get_scratch_file("01-four-sides.svg");
  g_autoptr(GFile) folder = g_file_get_parent(file);

  pip_look_set(look, "title", "Four/sides", NULL);
  pip_look_set(look, "live-text", "true", NULL);
  pip_chart_set_look(chart, look);
  gpointer dialog = open_dialog(window, "export");
  click(dialog, "Table");
  g_assert_true(pip_chart_get_spec(chart)->as_table);
  gtk_window_destroy(dialog);

  dialog = open_dialog(window, "export-all");
  click(dialog, "CSV");
  g_assert_nonnull(find_label(dialog, "01-chart.csv"));
  click(dialog, "SVG");
  g_assert_nonnull(find_label(dialog, "01-table.svg"));
  g_object_set(chart, "as-table", FALSE, NULL);
  g_assert_nonnull(find_label(dialog, "01-chart.svg"));
  g_object_set(chart, "as-table", TRUE, NULL);
  gtk_check_button_set_active(
      find_labelled(dialog, GTK_TYPE_CHECK_BUTTON, "Name the files after the titles"), TRUE);
  WAIT_UNTIL(find_label(dialog, "01-four-sides.svg") != NULL);
  pip_export_all_dialog_write(dialog, folder);
  WAIT_UNTIL(find_label(window, "1 chart was exported.") != NULL);
  g_autofree char *svg = read_text(file);
  g_assert_null(strstr(svg, "x-axis"));
  g_assert_nonnull(strstr(svg, "25%"));
  close_everything();
  g_settings_reset(pip_settings_get(), "names-from-titles");
}

static void test_export_leads_to_a_sheet_in_one_ink(void) {
  PipWindow *window = open_formula("2d6");
  GtkWidget *dialog = open_dialog(window, "export");

  choose(dialog, "Theme", PIP_THEME_PARCHMENT);
  click(dialog, "Several Charts on One Page…");
  WAIT_UNTIL(find_window(PIP_TYPE_FOLIO_DIALOG) != NULL);
  g_assert_null(find_window(PIP_TYPE_EXPORT_DIALOG));
  choose(find_window(PIP_TYPE_FOLIO_DIALOG), "Theme of all charts", PIP_THEME_GREYSCALE);
  g_assert_cmpint(pip_chart_get_look(pip_window_get_chart(window))->theme, ==, PIP_THEME_GREYSCALE);
  close_everything();
}

static void test_sheet_shows_the_themes_through_undo(void) {
  PipWindow *window = open_formula("2d6");
  PipStudy *study = pip_window_get_study(window);
  PipChart *other = pip_study_add_chart(study, NULL);

  pip_chart_set_look(other, &(PipLook){PIP_THEME_PARCHMENT});
  GtkWidget *dialog = open_dialog(window, "export-sheet");
  AdwComboRow *row = find_labelled(dialog, ADW_TYPE_COMBO_ROW, "Theme of all charts");
  g_assert_nonnull(find_label(row, "Various"));
  choose(dialog, "Theme of all charts", PIP_THEME_COLOUR);
  g_assert_cmpint(pip_chart_get_look(other)->theme, ==, PIP_THEME_COLOUR);
  g_assert_cmpuint(g_list_model_get_n_items(adw_combo_row_get_model(row)), ==, PIP_N_THEMES);
  choose(dialog, "Theme of all charts", PIP_THEME_GREYSCALE);

  /* The last would undo what was done before the dialog opened. */
  for (int i = 0; i < 3; i++)
    gtk_widget_activate_action(dialog, "history.undo", NULL);
  g_assert_cmpint(pip_chart_get_look(other)->theme, ==, PIP_THEME_PARCHMENT);
  g_assert_cmpuint(adw_combo_row_get_selected(row), ==, PIP_N_THEMES);
  for (int i = 0; i < 2; i++)
    gtk_widget_activate_action(dialog, "history.redo", NULL);
  g_assert_cmpuint(adw_combo_row_get_selected(row), ==, PIP_THEME_GREYSCALE);
  close_everything();
}

static void test_sheet(void) {
  PipWindow *window = open_formula("2d6");
  PipStudy *study = pip_window_get_study(window);
  PipChart *broken = pip_study_add_chart(study, NULL);
  g_autoptr(GFile) file = get_scratch_file("aid.pdf");

  g_object_set(broken, "name", "Never", "given", "result > 12", NULL);
  gpointer dialog = open_dialog(window, "export-sheet");
  WAIT_UNTIL(find_label(dialog, "“Never”: ") != NULL);
  g_assert_false(can_export(dialog));
  adw_action_row_activate(find_labelled(dialog, ADW_TYPE_ACTION_ROW, "Never"));
  WAIT_UNTIL(find_label(dialog, "210 × 297 mm") != NULL);
  g_assert_false(pip_chart_get_spec(broken)->on_sheet);

  choose(dialog, "Paper", PIP_PAPER_A5);
  choose(dialog, "Paper", PIP_PAPER_OTHER);
  type_into_row(dialog, "Height", "30");
  WAIT_UNTIL(find_label(dialog, "do not fit on one sheet") != NULL);
  pip_history_undo(pip_document_get_history(pip_window_get_document(window)));
  WAIT_UNTIL(find_label(dialog, "148 × 210 mm") != NULL && can_export(dialog));
  pip_folio_dialog_write(dialog, file);
  WAIT_UNTIL(find_label(window, "Exported “aid.pdf”") != NULL);
  g_autofree char *pdf = read_text(file);
  g_assert_true(g_str_has_prefix(pdf, "%PDF"));
  close_everything();
}

static void keep_result_cb(GObject *source, GAsyncResult *result, gpointer location) {
  *(GAsyncResult **)location = g_object_ref(result);
}

static char *copy_table(const char *kind) {
  PipWindow *window = open_formula("d4");
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
  g_autoptr(GAsyncResult) result = NULL;

  g_action_group_activate_action(G_ACTION_GROUP(window), "copy-table", g_variant_new_string(kind));
  WAIT_UNTIL(find_label(window, "Table copied") != NULL);
  gdk_clipboard_read_text_async(clipboard, NULL, keep_result_cb, &result);
  WAIT_UNTIL(result != NULL);
  close_everything();
  return gdk_clipboard_read_text_finish(clipboard, result, NULL);
}

static void test_copy_table(void) {
  g_autofree char *markdown = copy_table("markdown");
  g_autofree char *text = copy_table("text");

  g_assert_true(g_regex_match_simple("\n\\| *4 *\\| *25", markdown, 0, 0));
  g_assert_nonnull(strstr(text, "\n4\t25"));
}

static void test_copy_chart(void) {
  PipWindow *window = open_formula("d4");
  GdkClipboard *clipboard = gtk_widget_get_clipboard(GTK_WIDGET(window));
  g_autoptr(GAsyncResult) result = NULL;

  g_action_group_activate_action(G_ACTION_GROUP(window), "copy-chart", NULL);
  WAIT_UNTIL(find_label(window, "Chart copied") != NULL);
  gdk_clipboard_read_texture_async(clipboard, NULL, keep_result_cb, &result);
  WAIT_UNTIL(result != NULL);
  g_autoptr(GdkTexture) picture = gdk_clipboard_read_texture_finish(clipboard, result, NULL);
  g_assert_cmpint(gdk_texture_get_width(picture), ==, 1004); /* 85 mm at 300 dpi */
  close_everything();
}

static void test_export_all_marks_csv_for_excel(void) {
  PipWindow *window = open_formula("d4");
  g_autofree char *name =
      pip_chart_suggest_file_name(pip_window_get_chart(window), PIP_FORMAT_CSV, FALSE);
  g_autoptr(GFile) file = get_scratch_file(name);
  g_autoptr(GFile) folder = g_file_get_parent(file);
  PipExportAllDialog *dialog = open_dialog(window, "export-all");

  click(dialog, "CSV");
  pip_export_all_dialog_write(dialog, folder);
  WAIT_UNTIL(find_window(PIP_TYPE_EXPORT_ALL_DIALOG) == NULL);
  g_autofree char *text = read_text(file);
  g_assert_true(g_str_has_prefix(text, "\xEF\xBB\xBFpanel,"));
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/export/file-is-the-preview", test_file_is_the_preview);
  g_test_add_func("/export/settings-are-edits", test_settings_are_edits_of_the_chart);
  g_test_add_func("/export/grid", test_a_grid_offers_only_what_it_follows);
  g_test_add_func("/export/too-small", test_too_small_a_page_cannot_be_exported);
  g_test_add_func("/export/faulty-roll", test_faulty_roll_is_not_left_out_silently);
  g_test_add_func("/export/failure-keeps-the-dialog", test_failure_keeps_the_dialog);
  g_test_add_func("/export-all/asks-before-replacing", test_export_all_asks_before_replacing);
  g_test_add_func("/export-all/follows-tables-and-titles",
                  test_export_all_follows_tables_and_titles);
  g_test_add_func("/export/sheet", test_sheet);
  g_test_add_func("/export/sheet-themes", test_sheet_shows_the_themes_through_undo);
  g_test_add_func("/export/leads-to-a-sheet", test_export_leads_to_a_sheet_in_one_ink);
  g_test_add_func("/export-all/reports-failures", test_export_all_reports_failures);
  g_test_add_func("/copy/table", test_copy_table);
  g_test_add_func("/copy/chart", test_copy_chart);
  g_test_add_func("/export-all/marks-csv", test_export_all_marks_csv_for_excel);
  return run_tests();
}
