#include "results/examples.h"
#include "support.h"
#include "ui/dialogs/gallery-dialog.h"
#include "ui/dialogs/thumbnail.h"

static PipGalleryDialog *open_gallery(PipWindow *window) {
  g_action_group_activate_action(G_ACTION_GROUP(window), "examples", NULL);
  return find_window(PIP_TYPE_GALLERY_DIALOG);
}

static void test_every_example_has_a_card(void) {
  PipGalleryDialog *gallery = open_gallery(open_formula("d6"));

  g_assert_nonnull(pip_examples_list()[0]);
  for (const char *const *name = pip_examples_list(); *name != NULL; name++) {
    g_autoptr(PipStudy) study = pip_example_open(*name);
    GtkWidget *card = find_labelled(gallery, GTK_TYPE_BUTTON, pip_study_get_title(study));
    PipThumbnail *thumbnail = find_widget(card, PIP_TYPE_THUMBNAIL);

    g_assert_nonnull(find_label(card, pip_study_get_description(study)));
    WAIT_UNTIL(pip_thumbnail_get_plot(thumbnail) != NULL);
    g_assert_cmpuint(pip_plot_get_trace(pip_thumbnail_get_plot(thumbnail), 0, 0)->length, >, 0);
  }
  close_everything();
}

static void test_example_opens_as_an_unsaved_copy(void) {
  g_autoptr(PipStudy) example = pip_example_open("rerolls");

  g_application_activate(G_APPLICATION(get_application()));
  PipWindow *window = find_window(PIP_TYPE_WINDOW);
  click(open_gallery(window), pip_study_get_title(example));
  g_assert_null(find_window(PIP_TYPE_GALLERY_DIALOG));
  g_assert_true(pip_study_equal(pip_window_get_study(window), example));
  g_assert_null(pip_document_get_file(pip_window_get_document(window)));
  g_assert_cmpstr(gtk_window_get_title(GTK_WINDOW(window)), ==, pip_study_get_title(example));
  close_everything();
}

int main(int argc, char **argv) {
  start_tests(&argc, &argv);
  g_test_add_func("/gallery/every-example-has-a-card", test_every_example_has_a_card);
  g_test_add_func("/gallery/example-opens-as-a-copy", test_example_opens_as_an_unsaved_copy);
  return run_tests();
}
