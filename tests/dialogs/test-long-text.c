#include "study/edit.h"
#include "study/file.h"
#include "support.h"
#include "ui/sidebar/roll-card.h"
#include "ui/widgets/shown-text.h"
#include "ui/widgets/util.h"

/* $ stands for a long name that a formula can hold, and @ for any long text. */
static const char study_text[] =
    "[Study]\nversion=2\ntitle=@\ndescription=@\nshared=\n| # @\n| die d$: f$, g$, 2 x blank\n"
    "[Style]\nfont=@\n"
    "[Knob k$]\nlabel=@\nvalues=1..3\nvalue-names=a@;b@;c@;\n"
    "[Knob n$]\nvalues=1..3\n"
    "[Knob r$]\nlabel=r@\nvalues=1..2\nvalue-names=a@;b@;\nroster=true\ncolumn-c$=2, 5\n"
    "[Roll 1]\nname=1@\nsteps=\n| input i$ \"@\" = 2 from 1..6\n| die e$: f$, g$\n"
    "| roll (i$) e$ as p$  # @\n| result s$ = p$.f$ + k$\n| result t$ = p$.g$\n"
    "[Roll 2]\nname=2@\nsteps=\n| roll d6 as p\n| outcome \"a@\" if p > 3\n| outcome \"b@\"\n"
    "[Roll 3]\nmechanic=formula\nformula=d6 + k$ + c$\n"
    "[Roll 4]\nname=4@\nscript=\n| output d4 named \"@\"\n"
    "[Roll 5]\nname=5@\nmechanic=check\nmodifier=n$\ntarget=by k$: 1=2, 3=4\n"
    "[Roll 6]\nmechanic=formula\nformula=unknown$\n"
    "[Roll 7]\nname=7@\nsteps=\n| unknown$ @\n"
    "[Roll 8]\nname=8@\nscript=\n| output [unknown$]\n"
    "[Chart 1]\nname=1@\nrolls=1, 3, 4\ntitle=@\nsubtitle=@\ncaption=@\nx-title=@\ny-title=@\n"
    "annotations=\n| callout roll-3 at 5: @\n| across 10%: @\n"
    "[Chart 2]\nname=2@\nrolls=1\nmeasure=average\nx-knob=k$\nseries-knob=r$\ngiven=t$ > 0\n"
    "[Chart 3]\nrolls=3\nmeasure=bands\nstyle=grid\nx-knob=r$\nband-starts=6\nband-names=a@;b@\n"
    "[Chart 4]\nrolls=2, 5\nmeasure=chance\npins=k$=2\n"
    "[Chart 5]\nrolls=1\nmeasure=two-way\n"
    "[Chart 6]\nrolls=6, 7, 8\n";

static char *repeat(const char *piece, int times) {
  GString *text = g_string_new(NULL);

  for (int i = 0; i < times; i++)
    g_string_append(text, piece);
  return g_string_free(text, FALSE);
}

static void report(GtkWidget *widget, const char *fault, const char *text) {
  g_autoptr(GString) place = g_string_new(NULL);

  for (; widget != NULL; widget = gtk_widget_get_parent(widget))
    g_string_append_printf(place, " %s", G_OBJECT_TYPE_NAME(widget));
  g_printerr("%s: “%.30s” in%s\n", fault, text, place->str);
  g_test_fail();
}

static void check_text(GtkWidget *widget, const char *text) {
  g_autofree char *too_long = repeat("W", PIP_MAX_SHOWN_WORD + 1);

  if (text != NULL &&
      (strstr(text, too_long) != NULL || g_utf8_strlen(text, -1) > PIP_MAX_SHOWN_TEXT))
    report(widget, "Too long", text);
}

static void check_size(GtkWidget *widget) {
  int width, height;

  gtk_widget_measure(widget, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure(widget, GTK_ORIENTATION_VERTICAL, MAX(width, 800), &height, NULL, NULL, NULL);
  if (width > 800 || height > 600) {
    g_autofree char *size = g_strdup_printf("%d × %d", width, height);

    report(widget, "Too large", size);
  }
}

/* Hidden widgets too. */
static void check(gpointer widget) {
  check_text(widget, gtk_widget_get_tooltip_text(widget));
  if (GTK_IS_LABEL(widget))
    check_text(widget, gtk_label_get_text(widget));
  else if (GTK_IS_INSCRIPTION(widget))
    check_text(widget, gtk_inscription_get_text(widget));
  else if (GTK_IS_WINDOW(widget))
    check_text(widget, gtk_window_get_title(widget));
  /* A popover's own size counts its shadow, which may leave the screen. */
  if (GTK_IS_NATIVE(widget) && gtk_widget_get_visible(widget))
    check_size(GTK_IS_POPOVER(widget) ? gtk_popover_get_child(widget) : widget);
  PIP_FOR_EACH_CHILD(child, widget)
  check(child);
}

static void collect(GtkWidget *widget, GType type, GPtrArray *found) {
  if (!gtk_widget_get_visible(widget))
    return;
  if (G_TYPE_CHECK_INSTANCE_TYPE(widget, type))
    g_ptr_array_add(found, g_object_ref(widget));
  PIP_FOR_EACH_CHILD(child, widget)
  collect(child, type, found);
}

static GPtrArray *list(gpointer root, GType type) {
  GPtrArray *found = g_ptr_array_new_with_free_func(g_object_unref);

  collect(root, type, found);
  return found;
}

static gboolean count_tick_cb(GtkWidget *widget, GdkFrameClock *clock, gpointer ticks) {
  return ++*(int *)ticks < 3;
}

static void settle(PipWindow *window) {
  int ticks = 0;

  pip_chart_updater_request(pip_window_get_updater(window), pip_window_get_chart(window));
  WAIT_UNTIL(pip_chart_updater_get_state(pip_window_get_updater(window)) == PIP_CHART_UPDATER_DONE);
  gtk_widget_add_tick_callback(GTK_WIDGET(window), count_tick_cb, &ticks, NULL);
  while (ticks < 3)
    g_main_context_iteration(NULL, TRUE);
}

static void check_menus(gpointer root) {
  g_autoptr(GPtrArray) buttons = list(root, GTK_TYPE_MENU_BUTTON);

  for (guint i = 0; i < buttons->len; i++) {
    if (!gtk_widget_get_mapped(buttons->pdata[i]) || !pip_is_within_window(buttons->pdata[i]))
      continue;
    gtk_menu_button_popup(buttons->pdata[i]);
    check(buttons->pdata[i]);
    gtk_menu_button_popdown(buttons->pdata[i]);
  }
}

static void check_blanks(GtkWidget *card) {
  g_autoptr(GPtrArray) buttons = list(card, GTK_TYPE_BUTTON);

  for (guint i = 0; i < buttons->len; i++) {
    if (!gtk_widget_has_css_class(buttons->pdata[i], "blank"))
      continue;
    g_signal_emit_by_name(buttons->pdata[i], "clicked");
    check(card);
    g_autoptr(GPtrArray) popovers = list(card, GTK_TYPE_POPOVER);
    for (guint j = 0; j < popovers->len; j++)
      gtk_popover_popdown(popovers->pdata[j]);
  }
}

static void check_rolls(PipWindow *window) {
  g_autoptr(GPtrArray) cards = list(window, PIP_TYPE_ROLL_CARD);

  for (guint i = 0; i < cards->len; i++) {
    pip_window_show_roll(window, pip_box_get_item(cards->pdata[i]));
    settle(window);
    if (find_labelled(cards->pdata[i], GTK_TYPE_BUTTON, "Roll Once") != NULL && i < 2) {
      click(cards->pdata[i], "Roll Once");
      settle(window);
    }
    check(window);
    check_menus(cards->pdata[i]);
    check_blanks(cards->pdata[i]);
  }
}

static void check_dialog(PipWindow *window, const char *action) {
  g_action_group_activate_action(G_ACTION_GROUP(window), action, NULL);
  GtkWindow *dialog = find_window(GTK_TYPE_WINDOW);

  g_assert_true(dialog != GTK_WINDOW(window));
  WAIT_UNTIL(find_widget(dialog, GTK_TYPE_SPINNER) == NULL);
  settle(window);
  check(dialog);
  gtk_window_close(dialog);
}

static void test_study(gconstpointer piece) {
  g_autofree char *name = repeat("W", 300);
  g_autofree char *words = repeat(piece, 2500 / (int)strlen(piece));
  g_autoptr(GString) text = g_string_new(study_text);
  g_autoptr(GError) error = NULL;

  g_string_replace(text, "$", name, 0);
  g_string_replace(text, "@", g_strstrip(words), 0);
  g_autoptr(PipStudy) study = pip_study_parse(text->str, -1, &error);
  g_assert_no_error(error);
  g_autoptr(PipDocument) document = pip_document_new(study);
  PipWindow *window = pip_application_show_document(get_application(), document, NULL);

  for (guint i = pip_study_get_n_charts(study); i > 0; i--) {
    pip_window_set_chart(window, pip_study_get_chart(study, i - 1));
    settle(window);
    check(window);
    check_menus(gtk_paned_get_end_child(find_widget(window, GTK_TYPE_PANED)));
    check_dialog(window, "export");
  }
  click(window, "Statistics");
  check_menus(window);
  check_rolls(window);
  pip_window_show_roll(window, pip_study_get_roll(study, 0));
  for (const char *const *action = (const char *[]){"house-style", "export-all", "export-sheet",
                                                    "find-settings", "random-table", NULL};
       *action != NULL; action++)
    check_dialog(window, *action);

  gtk_widget_activate_action(find_widget(window, PIP_TYPE_ROLL_CARD), "roll.remove", NULL);
  settle(window);
  check(window);
  check_dialog(window, "close");
  g_assert_cmpstr(pip_study_get_title(study), ==, words);
  g_assert_cmpstr(pip_study_get_description(study), ==, words);
  close_everything();
}

static void test_editors_stop_wrapping(void) {
  PipWindow *window = open_formula("d6");
  g_autofree char *word = repeat("W", PIP_MAX_WRAPPED_LINE + 1);

  pip_study_add_script(pip_window_get_study(window), NULL);
  for (guint i = 0; i < 2; i++) {
    pip_window_show_roll(window, pip_study_get_roll(pip_window_get_study(window), i));
    settle(window);
    GtkTextView *view = find_widget(window, GTK_TYPE_TEXT_VIEW);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);

    gtk_text_buffer_set_text(buffer, word, -1);
    settle(window);
    g_assert_cmpint(gtk_text_view_get_wrap_mode(view), ==, GTK_WRAP_NONE);
    g_assert_cmpint(gtk_text_buffer_get_char_count(buffer), ==, PIP_MAX_WRAPPED_LINE + 1);
    check(window);
    gtk_text_buffer_set_text(buffer, "d8", -1);
    g_assert_cmpint(gtk_text_view_get_wrap_mode(view), ==, GTK_WRAP_WORD_CHAR);
  }
  close_everything();
}

static void test_keeps_what_fits(void) {
  g_autofree char *japanese = repeat("さいころを振る", 20);
  g_autofree char *sentences = repeat("Roll the dice. ", 100);
  const char *path = "/home/someone/Documents/Games/Dragons/Chapter/combat.pipsmith";

  g_assert_null(PIP_SHOWN(NULL));
  g_assert_cmpstr(PIP_SHOWN(""), ==, "");
  g_assert_cmpstr(PIP_SHOWN(japanese), ==, japanese);
  g_assert_cmpstr(PIP_SHOWN(sentences), ==, sentences);
  g_assert_cmpstr(PIP_SHOWN(path), ==, path);
}

static void test_keeps_both_ends(void) {
  g_autofree char *word = repeat("é", 100000);
  g_autofree char *message = g_strdup_printf("Lost: A%sZ is gone.", word);
  g_autofree char *head = repeat("é", 28);
  g_autofree char *tail = repeat("é", 9);
  g_autofree char *expected = g_strdup_printf("Lost: A%s…%sZ is gone.", head, tail);
  g_autofree char *lines = repeat("a\n", 500);
  g_auto(GStrv) shown_lines = g_strsplit(PIP_SHOWN_NAME(lines), "\n", -1);

  g_assert_cmpstr(PIP_SHOWN(message), ==, expected);
  g_assert_cmpstr(PIP_SHOWN(expected), ==, expected);
  g_assert_cmpstr(PIP_SHOWN_WITHIN("one two three four five", 12), ==, "one two …ive");
  g_assert_cmpuint(g_strv_length(shown_lines), <=, 5);
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/long-text/keeps-what-fits", test_keeps_what_fits);
  g_test_add_func("/long-text/keeps-both-ends", test_keeps_both_ends);
  g_test_add_func("/long-text/editors-stop-wrapping", test_editors_stop_wrapping);
  g_test_add_data_func("/long-text/one-word", "W", test_study);
  g_test_add_data_func("/long-text/many-words", "Wide words ", test_study);
  return run_tests();
}
