#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <utime.h>

#include "support.h"

static GFile *scratch_file(const char *name) {
  return g_file_new_build_filename(get_scratch(), name, NULL);
}

static char *drafts_folder(void) {
  return g_build_filename(get_scratch(), "drafts", NULL);
}

static guint count_files(const char *folder) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  guint count = 0;

  while (dir && g_dir_read_name(dir))
    count++;
  return count;
}

static PipDocument *new_document(void) {
  g_autoptr(PipStudy) study = pip_study_new_starter();
  return pip_document_new(study);
}

static void set_title(PipDocument *document, const char *title) {
  g_object_set(pip_document_get_study(document), "title", title, NULL);
}

static void assert_title_on_disk(GFile *file, const char *title) {
  g_autoptr(PipStudy) study = pip_study_load(file, NULL, NULL);
  g_assert_cmpstr(pip_study_get_title(study), ==, title);
}

/* Dated long ago, since a quick write could fall within one tick of the file system's clock. */
static void write_elsewhere(GFile *file, const char *text) {
  g_assert_true(g_file_set_contents(g_file_peek_path(file), text, -1, NULL));
  g_assert_cmpint(g_utime(g_file_peek_path(file), &(struct utimbuf){1, (time_t)strlen(text)}), ==,
                  0);
}

static void test_save_and_open(void) {
  g_autoptr(PipDocument) document = new_document();
  g_autoptr(GFile) file = scratch_file("Würfel v1.2.pipsmith");

  g_assert_false(pip_document_is_modified(document));
  set_title(document, "../a/b: c");
  g_autofree char *suggested = pip_document_suggest_file_name(document);
  g_assert_cmpstr(suggested, ==, "-a-b- c.pipsmith");
  g_assert_true(pip_document_is_modified(document));
  g_assert_true(pip_document_save_as(document, file, NULL));
  set_title(document, "");
  g_assert_true(pip_document_save(document, NULL));
  g_assert_false(pip_document_is_modified(document));

  g_autoptr(PipDocument) opened = pip_document_open(file, NULL);
  g_assert_cmpstr(pip_document_get_display_name(opened), ==, "Würfel v1.2");
  g_assert_true(pip_study_equal(pip_document_get_study(opened), pip_document_get_study(document)));
}

static void test_scripts_open_without_a_file(void) {
  g_autoptr(GFile) file = scratch_file("Old.TXT");

  write_elsewhere(file, "\xEF\xBB\xBFoutput 3d6\r\n");
  g_autoptr(PipDocument) document = pip_document_open(file, NULL);
  PipRoll *roll = pip_study_get_roll(pip_document_get_study(document), 0);
  g_assert_null(pip_document_get_file(document));
  g_assert_cmpstr(pip_document_get_display_name(document), ==, "Old");
  g_assert_nonnull(pip_settings_get_parsed(pip_roll_get_settings(roll)));
}

static void test_change_on_disk_is_noticed(void) {
  g_autoptr(PipDocument) document = new_document();
  g_autoptr(GFile) file = scratch_file("a.pipsmith");
  g_autoptr(GError) error = NULL;

  g_assert_true(pip_document_save_as(document, file, NULL));
  set_title(document, "Mine");
  g_assert_false(pip_document_changed_on_disk(document));
  write_elsewhere(file, "[Study]\nversion=1\ntitle=Theirs");
  g_assert_false(pip_document_save(document, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG);
  assert_title_on_disk(file, "Theirs");

  g_assert_true(pip_document_reload(document, NULL));
  g_assert_cmpstr(pip_document_get_display_name(document), ==, "Theirs");
  g_assert_false(pip_document_is_modified(document));
  pip_history_undo(pip_document_get_history(document));
  g_assert_true(pip_document_save(document, NULL));
  assert_title_on_disk(file, "Mine");

  write_elsewhere(file, "damaged");
  g_assert_false(pip_document_reload(document, NULL));
  g_assert_cmpstr(pip_document_get_display_name(document), ==, "Mine");
}

static void test_failed_save_loses_nothing(void) {
  g_autoptr(PipDocument) document = new_document();
  g_autoptr(GFile) file = scratch_file("a.pipsmith");
  g_autoptr(GFile) nowhere = scratch_file("missing/a.pipsmith");
  g_autofree char *huge = g_strnfill(PIP_MAX_FILE_BYTES, 'x');
  struct rlimit usual;

  set_title(document, "Old");
  g_assert_true(pip_document_save_as(document, file, NULL));
  set_title(document, huge);
  g_assert_false(pip_document_save(document, NULL));
  set_title(document, "New");
  g_assert_false(pip_document_save_as(document, nowhere, NULL));

  /* A limit on file size stands in for a disk that fills up halfway. */
  g_assert_true(signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_cmpint(getrlimit(RLIMIT_FSIZE, &usual), ==, 0);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &(struct rlimit){20, usual.rlim_max}), ==, 0);
  gboolean saved = pip_document_save(document, NULL);
  g_assert_cmpint(setrlimit(RLIMIT_FSIZE, &usual), ==, 0);

  g_assert_false(saved);
  assert_title_on_disk(file, "Old");
  g_assert_cmpuint(count_files(get_scratch()), ==, 1);
  g_assert_true(pip_document_is_modified(document));
  g_assert_true(g_file_equal(pip_document_get_file(document), file));
}

static void test_draft_lives_only_with_unsaved_work(void) {
  g_autoptr(PipDocument) document = new_document();
  g_autoptr(GFile) file = scratch_file("a.pipsmith");
  g_autofree char *folder = drafts_folder();

  pip_document_start_drafts(document, folder);
  for (int way = 0; way < 3; way++) {
    set_title(document, way == 2 ? "Other" : "Work");
    pip_document_flush_draft(document);
    g_assert_cmpuint(count_files(folder), >, 0);
    if (way == 0)
      pip_history_undo(pip_document_get_history(document));
    else if (way == 1)
      g_assert_true(pip_document_save_as(document, file, NULL));
    else
      pip_document_discard_draft(document);
    pip_document_flush_draft(document);
    g_assert_cmpuint(count_files(folder), ==, 0);
  }
}

static gboolean keep_editing_cb(gpointer document) {
  static int n_edits;
  g_autofree char *title = g_strdup_printf("Edit %d", ++n_edits);

  set_title(document, title);
  return G_SOURCE_CONTINUE;
}

/* The child of the test below: it never rests, and says when its draft is on disk. */
static int edit_until_killed(const char *path, const char *folder) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(PipDocument) document = pip_document_open(file, NULL);

  alarm(100);
  pip_document_start_drafts(document, folder);
  g_timeout_add(50, keep_editing_cb, document);
  while (count_files(folder) == 0)
    g_main_context_iteration(NULL, TRUE);
  g_print("drafted\n");
  pause();
  return 1;
}

static void test_work_comes_back_after_a_kill(void) {
  g_autoptr(GFile) file = scratch_file("a.pipsmith");
  g_autofree char *folder = drafts_folder();
  char byte = 0;

  write_elsewhere(file, "[Study]\nversion=1\ntitle=Saved");
  g_autoptr(GSubprocess) child =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "/proc/self/exe", "--edit",
                       g_file_peek_path(file), folder, NULL);
  g_assert_cmpint(g_input_stream_read(g_subprocess_get_stdout_pipe(child), &byte, 1, NULL, NULL),
                  ==, 1);
  g_autoptr(GPtrArray) while_running = pip_document_recover_drafts(folder, NULL);
  g_subprocess_force_exit(child);
  g_assert_true(g_subprocess_wait(child, NULL, NULL));
  g_assert_cmpuint(while_running->len, ==, 0);

  g_autoptr(GPtrArray) recovered = pip_document_recover_drafts(folder, NULL);
  g_autoptr(GPtrArray) again = pip_document_recover_drafts(folder, NULL);
  g_assert_cmpuint(recovered->len, ==, 1);
  g_assert_cmpuint(again->len, ==, 0);

  PipDocument *document = recovered->pdata[0];
  g_assert_true(g_str_has_prefix(pip_document_get_display_name(document), "Edit "));
  g_assert_true(pip_document_is_modified(document));
  assert_title_on_disk(file, "Saved");
  g_assert_true(pip_document_save(document, NULL));
  assert_title_on_disk(file, pip_document_get_display_name(document));
  g_assert_cmpuint(count_files(folder), ==, 0);
}

static void test_draft_keeps_texts_of_many_lines(void) {
  PipDocument *document = new_document();
  PipStudy *study = pip_document_get_study(document);
  g_autoptr(PipSettings) steps = pip_settings_new_program(
      &pip_mechanic_steps, "input n = 2\nroll (n) red as pool\n\n  result hits = pool.hit\n");
  g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *folder = drafts_folder();

  pip_document_start_drafts(document, folder);
  g_object_set(study, "shared", "die red: hit, blank\ndeck bag: 1..3", NULL);
  pip_study_add_roll_with(study, steps);
  pip_study_add_script(study, "X: 2\noutput Xd6");
  pip_document_flush_draft(document);
  g_autofree char *before = pip_study_serialize(study);
  g_object_unref(document);

  g_autoptr(GPtrArray) recovered = pip_document_recover_drafts(folder, problems);
  g_assert_cmpuint(problems->len, ==, 0);
  g_assert_cmpuint(recovered->len, ==, 1);
  g_autofree char *after = pip_study_serialize(pip_document_get_study(recovered->pdata[0]));
  g_assert_cmpstr(after, ==, before);
}

static void test_damaged_draft_is_kept_and_reported_once(void) {
  g_autoptr(GFile) draft = scratch_file("old.draft");
  g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);

  write_elsewhere(draft, "[Study]\nversion=99");
  for (int i = 0; i < 2; i++) {
    g_autoptr(GPtrArray) recovered = pip_document_recover_drafts(get_scratch(), problems);
    g_assert_cmpuint(recovered->len, ==, 0);
  }
  g_assert_cmpuint(problems->len, ==, 1);
  g_assert_cmpuint(count_files(get_scratch()), ==, 1);
}

static void test_failing_drafts_are_reported_once(void) {
  g_autoptr(PipDocument) document = new_document();
  g_autoptr(GFile) in_the_way = scratch_file("drafts");
  int n_failures = 0;

  write_elsewhere(in_the_way, "not a folder");
  count_signal(document, "draft-failed", &n_failures);
  pip_document_start_drafts(document, g_file_peek_path(in_the_way));
  for (int i = 0; i < 2; i++) {
    set_title(document, i ? "A" : "B");
    pip_document_flush_draft(document);
  }
  g_assert_cmpint(n_failures, ==, 1);
}

static void test_missing_file_is_unsaved_work(void) {
  g_autoptr(PipDocument) document = new_document();
  g_autoptr(GFile) file = scratch_file("a.pipsmith");
  g_autoptr(GFile) aside = scratch_file("b.pipsmith");
  g_autofree char *folder = drafts_folder();

  g_assert_true(pip_document_save_as(document, file, NULL));
  pip_document_start_drafts(document, folder);
  g_assert_true(g_file_move(file, aside, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  while (count_files(folder) == 0)
    g_main_context_iteration(NULL, TRUE);
  g_assert_true(pip_document_is_modified(document));

  g_assert_true(g_file_move(aside, file, G_FILE_COPY_NONE, NULL, NULL, NULL, NULL));
  pip_document_check_presence(document);
  g_assert_false(pip_document_is_modified(document));
  g_assert_cmpuint(count_files(folder), ==, 0);

  g_assert_true(g_file_delete(file, NULL, NULL));
  pip_document_flush_draft(document);
  g_assert_cmpuint(count_files(folder), >, 0);
  g_assert_true(pip_document_save(document, NULL));
  g_assert_false(pip_document_is_modified(document));
  g_assert_cmpuint(count_files(folder), ==, 0);
}

int main(int argc, char **argv) {
  if (argc == 4 && g_str_equal(argv[1], "--edit"))
    return edit_until_killed(argv[2], argv[3]);

  g_test_init(&argc, &argv, NULL);
  add_test_with_scratch("/document/save-and-open", test_save_and_open);
  add_test_with_scratch("/document/scripts-open-without-a-file", test_scripts_open_without_a_file);
  add_test_with_scratch("/document/change-on-disk-is-noticed", test_change_on_disk_is_noticed);
  add_test_with_scratch("/document/failed-save-loses-nothing", test_failed_save_loses_nothing);
  add_test_with_scratch("/document/draft-lives-only-with-unsaved-work",
                        test_draft_lives_only_with_unsaved_work);
  add_test_with_scratch("/document/draft-keeps-texts-of-many-lines",
                        test_draft_keeps_texts_of_many_lines);
  add_test_with_scratch("/document/damaged-draft-is-kept-and-reported-once",
                        test_damaged_draft_is_kept_and_reported_once);
  add_test_with_scratch("/document/failing-drafts-are-reported-once",
                        test_failing_drafts_are_reported_once);
  add_test_with_scratch("/document/work-comes-back-after-a-kill",
                        test_work_comes_back_after_a_kill);
  add_test_with_scratch("/document/missing-file-is-unsaved-work",
                        test_missing_file_is_unsaved_work);
  return g_test_run();
}
