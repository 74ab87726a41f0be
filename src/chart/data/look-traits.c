#include "chart/data/look-traits.h"

#include <glib/gi18n.h>

#include "chart/data/setting.h"

#define MOST_CHOICES 16
#define MOST_ENTRIES (4 * PIP_MAX_SERIES)

typedef struct {
  const char *nick;
  const char *label;
  const char *aliases[2];
} Choice;

static const Choice choices[PIP_N_TRAITS][MOST_CHOICES] = {
    [PIP_TRAIT_LINE] =
        {
            {"solid", NC_("pen", "Solid")},
            {"dashed", NC_("pen", "Dashed")},
            {"dotted", NC_("pen", "Dotted")},
            {"dash-dot", NC_("pen", "Dash and Dot")},
            {"long-dashes", NC_("pen", "Long Dashes")},
            {"short-dashes", NC_("pen", "Short Dashes")},
            {"dash-dot-dot", NC_("pen", "Dash and Two Dots")},
            {"dot-pairs", NC_("pen", "Pairs of Dots")},
        },
    [PIP_TRAIT_MARKER] =
        {
            {"circle", NC_("pen", "Circle")},
            {"square", NC_("pen", "Square")},
            {"triangle", NC_("pen", "Triangle")},
            {"diamond", NC_("pen", "Diamond")},
            {"wedge", NC_("pen", "Wedge")},
            {"cross", NC_("pen", "Cross")},
            {"star", NC_("pen", "Star")},
            {"plus", NC_("pen", "Plus")},
            {"open-circle", NC_("pen", "Open Circle")},
            {"open-square", NC_("pen", "Open Square")},
            {"open-triangle", NC_("pen", "Open Triangle")},
            {"open-diamond", NC_("pen", "Open Diamond")},
            {"open-wedge", NC_("pen", "Open Wedge")},
            {"none", NC_("pen", "No Marker")},
        },
    [PIP_TRAIT_FILL] =
        {
            {"solid", NC_("pen", "Full"), {"black"}},
            {"dark", NC_("pen", "Dark")},
            {"medium", NC_("pen", "Medium"), {"grey", "gray"}},
            {"light", NC_("pen", "Light")},
            {"hollow", NC_("pen", "Hollow"), {"white"}},
            {"rising", NC_("pen", "Rising Lines")},
            {"falling", NC_("pen", "Falling Lines")},
            {"level", NC_("pen", "Level Lines")},
            {"upright", NC_("pen", "Upright Lines")},
            {"dots", NC_("pen", "Dots")},
            {"crossed", NC_("pen", "Crossed Lines")},
        },
};

int pip_trait_count_choices(PipTrait trait) {
  int count = 0;
  while (choices[trait][count].nick)
    count++;
  return count;
}

const char *pip_trait_get_label(PipTrait trait, int choice) {
  return choice == PIP_TRAIT_AUTO ? _("Automatic")
                                  : g_dpgettext2(NULL, "pen", choices[trait][choice].label);
}

static const char *get_nick(PipTrait trait, int choice) {
  return choice == PIP_TRAIT_AUTO ? "auto" : choices[trait][choice].nick;
}

static gboolean parse_choice(PipTrait trait, const char *text, int *choice, GError **error) {
  g_autofree char *word = g_strstrip(g_ascii_strdown(text, -1));
  const char *nicks[MOST_CHOICES + 1] = {"auto"};
  const char *meant = *word ? word : "auto";
  for (int i = 0; choices[trait][i].nick; i++) {
    const Choice *each = &choices[trait][i];
    nicks[i + 1] = each->nick;
    if (g_strcmp0(word, each->aliases[0]) == 0 || g_strcmp0(word, each->aliases[1]) == 0)
      meant = each->nick;
  }
  int index = 0;
  gboolean known = pip_setting_parse_choice(meant, nicks, &index, error);
  *choice = index - 1;
  return known;
}

/* A trait's list, taken apart. */
typedef struct {
  PipTrait trait;
  int by_place[PIP_MAX_SERIES];
  GPtrArray *by_key; /* of whole entries */
} List;

static void list_clear(List *self) {
  g_ptr_array_unref(self->by_key);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(List, list_clear)

static void add_keyed(List *self, const char *key, int choice) {
  if (choice != PIP_TRAIT_AUTO)
    g_ptr_array_add(self->by_key, g_strconcat(key, "=", get_nick(self->trait, choice), NULL));
}

static char *get_key(const char *entry) {
  return g_strstrip(g_strndup(entry, strrchr(entry, '=') - entry));
}

static gboolean list_init(List *self, PipTrait trait, const char *const *entries, GError **error) {
  *self = (List){trait, .by_key = g_ptr_array_new_with_free_func(g_free)};
  for (int place = 0; place < PIP_MAX_SERIES; place++)
    self->by_place[place] = PIP_TRAIT_AUTO;

  for (int place = 0; entries && *entries; entries++) {
    const char *sign = strrchr(*entries, '=');
    g_autofree char *key = sign ? get_key(*entries) : NULL;
    /* Only a key can hold a comma. */
    g_auto(GStrv) words = g_strsplit(sign        ? sign + 1
                                     : **entries ? *entries
                                                 : " ",
                                     ",", sign ? 1 : 0);
    for (char **word = words; *word; word++) {
      int choice = PIP_TRAIT_AUTO;
      if (key ? self->by_key->len == MOST_ENTRIES : place == PIP_MAX_SERIES)
        return pip_setting_refuse(error, _("There are too many of these: the limit is %d."),
                                  key ? MOST_ENTRIES : PIP_MAX_SERIES);
      if (!parse_choice(trait, *word, &choice, error))
        return FALSE;
      if (key)
        add_keyed(self, key, choice);
      else
        self->by_place[place++] = choice;
    }
  }
  return TRUE;
}

static List read_list(const PipLook *look, PipTrait trait) {
  List list;
  list_init(&list, trait, look ? (const char *const *)look->traits[trait] : NULL, NULL);
  return list;
}

static void store_list(const List *self, PipLook *look) {
  g_autoptr(GStrvBuilder) entries = g_strv_builder_new();
  int length = PIP_MAX_SERIES;
  while (length > 0 && self->by_place[length - 1] == PIP_TRAIT_AUTO)
    length--;
  for (int place = 0; place < length; place++)
    g_strv_builder_add(entries, get_nick(self->trait, self->by_place[place]));
  for (guint i = 0; i < self->by_key->len; i++)
    g_strv_builder_add(entries, self->by_key->pdata[i]);
  g_strfreev(look->traits[self->trait]);
  look->traits[self->trait] = g_strv_builder_end(entries);
}

gboolean pip_look_set_traits(PipLook *self, PipTrait trait, const char *const *entries,
                             GError **error) {
  g_auto(List) list = {0};
  if (!list_init(&list, trait, entries, error))
    return FALSE;
  store_list(&list, self);
  return TRUE;
}

int pip_look_get_trait_at(const PipLook *self, PipTrait trait, int place) {
  g_auto(List) list = read_list(self, trait);
  return place < PIP_MAX_SERIES ? list.by_place[place] : PIP_TRAIT_AUTO;
}

void pip_look_set_trait_at(PipLook *self, PipTrait trait, int place, int choice) {
  g_return_if_fail(place >= 0 && place < PIP_MAX_SERIES);
  g_auto(List) list = read_list(self, trait);
  list.by_place[place] = choice;
  store_list(&list, self);
}

static gboolean is_for(const char *entry, const PipPlot *plot, int series) {
  g_autofree char *key = strchr(entry, '=') ? get_key(entry) : NULL;
  return key && pip_plot_series_is_called(plot, series, key);
}

int pip_look_get_trait_of(const PipLook *self, PipTrait trait, const PipPlot *plot, int series) {
  int choice = PIP_TRAIT_AUTO;
  for (char **entry = self ? self->traits[trait] : NULL; entry && *entry; entry++)
    if (is_for(*entry, plot, series))
      parse_choice(trait, strrchr(*entry, '=') + 1, &choice, NULL);
  return choice;
}

void pip_look_set_trait_of(PipLook *self, PipTrait trait, const PipPlot *plot, int series,
                           int choice) {
  g_auto(List) list = read_list(self, trait);
  for (guint i = list.by_key->len; i-- > 0;)
    if (is_for(list.by_key->pdata[i], plot, series))
      g_ptr_array_remove_index(list.by_key, i);
  /* The oldest entry gives way, since series come and go and their entries stay. */
  if (list.by_key->len == MOST_ENTRIES)
    g_ptr_array_remove_index(list.by_key, 0);
  add_keyed(&list, pip_plot_get_series(plot, series)->key, choice);
  store_list(&list, self);
}

void pip_look_forget_traits_of_series(PipLook *self, PipTrait trait) {
  g_auto(List) list = read_list(self, trait);
  g_ptr_array_set_size(list.by_key, 0);
  store_list(&list, self);
}

GStrv pip_look_list_series_keys(const PipLook *self) {
  GPtrArray *keys = g_ptr_array_new();
  for (char **key = self->hidden; key && *key; key++)
    g_ptr_array_add(keys, g_strdup(*key));
  for (PipTrait trait = 0; trait < PIP_N_TRAITS; trait++)
    for (char **entry = self->traits[trait]; entry && *entry; entry++)
      if (strchr(*entry, '='))
        g_ptr_array_add(keys, get_key(*entry));
  g_ptr_array_add(keys, NULL);
  return (GStrv)g_ptr_array_free(keys, FALSE);
}

/* Uses up as many of the keys as the entries have. */
static void replace_keys(GStrv entries, gboolean has_choices, const char *const **keys) {
  char **kept = entries;
  for (char **entry = entries; entry && *entry; entry++) {
    g_autofree char *old = g_steal_pointer(entry);
    const char *choice = has_choices ? strrchr(old, '=') : "";
    const char *key = choice ? *(*keys)++ : old;
    if (*key)
      *kept++ = g_strconcat(key, choice, NULL);
  }
}

void pip_look_replace_series_keys(PipLook *self, const char *const *keys) {
  replace_keys(self->hidden, FALSE, &keys);
  for (PipTrait trait = 0; trait < PIP_N_TRAITS; trait++)
    replace_keys(self->traits[trait], TRUE, &keys);
}
