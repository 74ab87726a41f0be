#include "results/shelf.h"

#include <glib/gi18n.h>

#include "chart/export/write.h"
#include "study/file.h"
#include "study/steps-file.h"

#define RESOURCE_FOLDER "/io/github/pipsmith/Pipsmith/shelf/"
#define LONGEST_FILE_STEM 40

/* The keys are folders in shelf.gresource.xml. */
static const PipChoice sections[] = {
    {"role-playing", N_("Role-Playing Games")},
    {"wargames", N_("Wargames")},
    {"board-games", N_("Board and Dice Games")},
    {"cards", N_("Cards and Bags")},
};

static void item_free(gpointer data) {
  PipShelfItem *self = data;

  g_clear_object(&self->file);
  g_clear_object(&self->study);
  g_free(self->name);
  g_free(self->title);
  g_free(self->sentence);
  g_free(self);
}

static char *explain_fault(const GError *error, const char *text) {
  g_autoptr(PipRemark) remark = pip_remark_new_from_error(error);
  int line = 0, column = 0;

  if (!text || remark->place.start < 0)
    return g_strdup(error->message);
  pip_place_get_position(remark->place, text, &line, &column);
  return g_strdup_printf(_("Line %d: %s"), line, error->message);
}

static PipShelfItem *read_item(GFile *file, const char *section, gboolean is_own) {
  PipShelfItem *self = g_new0(PipShelfItem, 1);
  g_autofree char *base = g_file_get_basename(file);
  g_autoptr(GError) error = NULL;
  g_autofree char *text = pip_read_program(file, &error);

  self->section = section;
  self->file = is_own ? g_object_ref(file) : NULL;
  self->name = g_utf8_make_valid(base, (gssize)(strlen(base) - strlen(PIP_STEPS_SUFFIX)));
  g_autoptr(PipStudy) study = text ? pip_study_parse_steps_file(text, self->name, &error) : NULL;
  if (!study || !pip_roll_check_standalone(pip_study_get_roll(study, 0), &error)) {
    self->title = g_filename_display_name(base);
    self->sentence = explain_fault(error, study ? text : NULL);
    return self;
  }
  if (!is_own)
    pip_study_translate(study);
  self->title = g_strdup(*pip_study_get_title(study) ? pip_study_get_title(study) : self->name);
  self->sentence = g_strdup(pip_study_get_description(study));
  self->study = g_steal_pointer(&study);
  return self;
}

static int compare_titles(gconstpointer a, gconstpointer b) {
  return g_utf8_collate((*(PipShelfItem *const *)a)->title, (*(PipShelfItem *const *)b)->title);
}

static GPtrArray *read_folder(GFile *folder, const char *section, gboolean is_own) {
  GPtrArray *items = g_ptr_array_new_with_free_func(item_free);
  g_autoptr(GFileEnumerator) children = g_file_enumerate_children(
      folder, G_FILE_ATTRIBUTE_STANDARD_NAME "," G_FILE_ATTRIBUTE_STANDARD_TYPE,
      G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GFileInfo *info = NULL;
  GFile *file = NULL;

  while (children && g_file_enumerator_iterate(children, &info, &file, NULL, NULL) && info)
    if (g_file_info_get_file_type(info) == G_FILE_TYPE_REGULAR &&
        pip_mechanic_find_for_file(g_file_info_get_name(info)) == &pip_mechanic_steps)
      g_ptr_array_add(items, read_item(file, section, is_own));
  g_ptr_array_sort(items, compare_titles);
  return items;
}

GPtrArray *pip_shelf_list_shipped(void) {
  GPtrArray *items = g_ptr_array_new_with_free_func(item_free);

  for (gsize i = 0; i < G_N_ELEMENTS(sections); i++) {
    g_autofree char *uri = g_strconcat("resource://" RESOURCE_FOLDER, sections[i].key, NULL);
    g_autoptr(GFile) folder = g_file_new_for_uri(uri);
    g_ptr_array_extend_and_steal(items, read_folder(folder, _(sections[i].label), FALSE));
  }
  return items;
}

static GFile *get_own_folder(void) {
  return g_file_new_build_filename(g_get_user_data_dir(), "pipsmith", "shelf", NULL);
}

GPtrArray *pip_shelf_list_own(void) {
  g_autoptr(GFile) folder = get_own_folder();
  return read_folder(folder, _("Your Own"), TRUE);
}

gboolean pip_shelf_item_matches(const PipShelfItem *self, const char *search) {
  g_autofree char *words = g_strjoin(" ", self->title, self->sentence, self->section, NULL);
  return g_str_match_string(search, words, TRUE);
}

GFile *pip_shelf_find_own(const char *title) {
  g_autoptr(GPtrArray) items = pip_shelf_list_own();
  g_autofree char *wanted = g_strstrip(g_strdup(title));

  for (guint i = 0; i < items->len; i++) {
    const PipShelfItem *item = items->pdata[i];
    if (item->study && pip_name_equal(item->title, wanted))
      return g_object_ref(item->file);
  }
  return NULL;
}

/* Only the title's letters and digits go into the name. */
static GFile *choose_new_file(GFile *folder, const char *title) {
  g_auto(GStrv) words = g_str_tokenize_and_fold(title, NULL, NULL);
  g_autofree char *joined = g_strjoinv("-", words);
  g_autofree char *plain = g_str_to_ascii(joined, "C");
  g_strcanon(plain, G_CSET_a_2_z G_CSET_DIGITS, '-');
  const char *start = plain + strspn(plain, "-");
  g_autofree char *stem = g_strndup(*start ? start : "mechanic", LONGEST_FILE_STEM);

  for (int number = 1;; number++) {
    g_autofree char *name = number == 1 ? g_strconcat(stem, PIP_STEPS_SUFFIX, NULL)
                                        : g_strdup_printf("%s-%d" PIP_STEPS_SUFFIX, stem, number);
    g_autoptr(GFile) file = g_file_get_child(folder, name);
    if (!g_file_query_exists(file, NULL))
      return g_steal_pointer(&file);
  }
}

gboolean pip_shelf_save(PipRoll *roll, PipChart *chart, const char *title, const char *sentence,
                        GError **error) {
  g_autofree char *name = g_strstrip(g_strdup(title));
  g_autofree char *description = g_strstrip(g_strdup(sentence));
  char *text = pip_roll_write_steps_file(roll, chart, name, description, error);
  if (!text)
    return FALSE;

  g_autoptr(GBytes) contents = g_bytes_new_take(text, strlen(text));
  if (g_bytes_get_size(contents) > PIP_MAX_FILE_BYTES)
    return pip_error_set(error, PIP_ERROR_SIZE_LIMIT, PIP_NOWHERE,
                         _("The file is too large: the limit is 1 MiB."));

  g_autoptr(GFile) folder = get_own_folder();
  if (!g_file_query_exists(folder, NULL) &&
      !g_file_make_directory_with_parents(folder, NULL, error))
    return FALSE;
  g_autoptr(GFile) file = pip_shelf_find_own(name);
  if (!file)
    file = choose_new_file(folder, name);
  return pip_write_file(file, contents, error);
}
