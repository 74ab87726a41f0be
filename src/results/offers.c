/* The results among which a chart can choose. */

#include "results/result-private.h"

static void offer_clear(gpointer data) {
  PipResultOffer *offer = data;
  g_free(offer->key);
  g_free(offer->title);
}

static void add_offer(GArray *offers, GHashTable *places, const PipOutput *known, guint output) {
  g_autofree char *key =
      known->name && *known->name ? g_strdup(known->name) : g_strdup_printf("%u", output + 1);
  g_autofree char *folded = pip_name_fold(key);
  guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, folded));
  if (place == 0) {
    PipResultOffer offer = {g_steal_pointer(&key), pip_name_output(known, output)};
    place = g_array_append_val(offers, offer)->len;
    g_hash_table_insert(places, g_steal_pointer(&folded), GUINT_TO_POINTER(place));
  }
  g_array_index(offers, PipResultOffer, place - 1).shown |= known->shown;
  g_array_index(offers, PipResultOffer, place - 1).against |= known->against;
  g_array_index(offers, PipResultOffer, place - 1).is_joint |= known->is_joint && output > 0;
}

GArray *pip_list_offers(const PipSweep *sweep) {
  const PipPlan *plan = sweep->plan;
  GArray *offers = g_array_new(FALSE, FALSE, sizeof(PipResultOffer));
  g_array_set_clear_func(offers, offer_clear);
  if (plan->inquiry && pip_inquiry_is_about_rolls(plan->inquiry))
    return offers;

  g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  gboolean has_choice = !plan->query.two_way && plan->query.results[0];
  for (guint i = 0; i < plan->sources->len; i++) {
    const PipSource *source = plan->sources->pdata[i];
    guint n_outputs = pip_sweep_count_outputs(sweep, source);
    for (guint output = 0; output < n_outputs; output++) {
      PipOutput known = pip_sweep_get_output(sweep, source, output);
      if (!pip_settings_get_kind(source->settings)->language ||
          (plan->query.two_way && !known.is_joint))
        break;
      has_choice |= output > 0;
      add_offer(offers, places, &known, output);
    }
  }
  return has_choice ? offers : g_array_set_size(offers, 0);
}
