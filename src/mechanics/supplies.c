#include "mechanics/supplies.h"

#include <math.h>

#include "engine/dist-private.h"
#include "mechanics/settings-private.h"
#include "notation/nearest.h"

#define MAX_SERIALS 4096
#define FIRST_BATCH 1024
#define LARGEST_BATCH 65536

typedef struct {
  PipUsedRoll supply;
  PipRun other; /* how to run the roll that is used */
  const char *name;
  guint result;
  GArray *throws; /* of gint64: played, and not yet handed out */
} Supply;

static void supply_free(gpointer data) {
  g_array_unref(((Supply *)data)->throws);
  g_free(data);
}

/* The same roll at the same knobs keeps its number, so that the points of a sweep share their work.
 */
static gint64 get_serial(const PipSettings *settings, const PipBindings *knobs) {
  static GMutex lock;
  static gsize last;
  GHashTable **serials = &((PipSettings *)settings)->serials;
  g_autoptr(GBytes) key = pip_settings_make_key(settings, knobs);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);

  if (!*serials)
    *serials =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  if (g_hash_table_size(*serials) == MAX_SERIALS)
    g_hash_table_remove_all(*serials);
  if (!g_hash_table_contains(*serials, key))
    g_hash_table_insert(*serials, g_bytes_ref(key), GSIZE_TO_POINTER(++last));
  return (gint64)GPOINTER_TO_SIZE(g_hash_table_lookup(*serials, key));
}

/* The cause's place is in another roll's text, so it is dropped. */
static gboolean fail_in(const char *name, const GError *cause, GError **error) {
  if (cause->domain == G_IO_ERROR)
    g_propagate_error(error, g_error_copy(cause));
  else if (pip_error_is_interruption(cause))
    pip_error_set(error, cause->code, PIP_NOWHERE, "%s", cause->message);
  else
    pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("In the roll “%s”: %s"), name,
                  cause->message);
  return FALSE;
}

static gboolean play_batch(Supply *self, guint32 seed, GError **error) {
  PipRunFunc sample = pip_settings_get_kind(self->other.settings)->sample;
  if (!sample)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE,
                         _("“%s” is a script, which cannot be playtested"), self->name);

  g_autoptr(GError) cause = NULL;
  self->other.n_rolls = CLAMP(4 * self->other.n_rolls, FIRST_BATCH, LARGEST_BATCH);
  self->other.seed = seed;
  g_autoptr(PipOutputs) tally = pip_run(&self->other, sample, &cause);
  if (!tally)
    return fail_in(self->name, cause, error);

  const PipDist *dist = pip_outputs_get(tally, self->result)->dist;
  for (gsize i = 0; i < dist->length; i++)
    for (gint64 n = llround(pip_dist_probability(dist, i) * (double)tally->n_counted); n > 0; n--)
      g_array_append_val(self->throws, dist->values[i]);
  return TRUE;
}

/* Real throws are made many at a time, and handed out in random order, which comes to the same. */
static gboolean play(PipUsedRoll *supply, guint64 (*choose)(gpointer data, guint64 bound),
                     gpointer data, gint64 *value, GError **error) {
  Supply *self = (Supply *)supply;
  if (self->throws->len == 0 && !play_batch(self, (guint32)choose(data, G_MAXINT32), error))
    return FALSE;

  guint index = (guint)choose(data, self->throws->len);
  *value = g_array_index(self->throws, gint64, index);
  g_array_remove_index_fast(self->throws, index);
  return TRUE;
}

static gboolean find_result(Supply *self, const PipOutputs *outputs, const char *wanted,
                            GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new();

  for (self->result = 0; self->result < outputs->dists->len; self->result++) {
    const PipNamedDist *result = pip_outputs_get(outputs, self->result);
    self->supply.dist = result->dist;
    if (!wanted || (result->name && pip_name_equal(result->name, wanted)))
      break;
    if (result->name)
      g_ptr_array_add(names, result->name);
  }
  if (wanted && self->result == outputs->dists->len) {
    g_autoptr(GError) cause = NULL;
    pip_error_set(&cause, PIP_ERROR_INVALID, PIP_NOWHERE, _("“%s” has no result named “%s”"),
                  self->name, wanted);
    pip_error_suggest(&cause, PIP_NOWHERE, wanted, names);
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", cause->message);
  }
  return (self->supply.dist && self->supply.dist->length > 0) ||
         pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("“%s” has no results"), self->name);
}

static gboolean prepare(Supply *self, const PipRun *run, const PipRollUse *use, GError **error) {
  const PipLink *link = pip_settings_find_link(run->settings, use->roll);
  if (!link)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, _("There is no roll named “%s”"),
                         use->roll);
  if (link->fault)
    return pip_error_set(error, PIP_ERROR_INVALID, PIP_NOWHERE, "%s", link->fault);

  self->name = link->name;
  self->other = (PipRun){link->target, run->knobs, run->budget, run->memo, .known = run->known};
  self->supply = (PipUsedRoll){get_serial(link->target, run->knobs), .play = play};
  PipOutputs *outputs = g_hash_table_lookup(run->known, link->target);
  if (!outputs) {
    g_autoptr(GError) cause = NULL;
    outputs = pip_run(&self->other, pip_settings_get_kind(link->target)->evaluate, &cause);
    if (!outputs)
      return fail_in(self->name, cause, error);
    g_hash_table_insert(run->known, link->target, outputs);
  }
  return find_result(self, outputs, use->result, error);
}

static gboolean blame(PipRun *run, const PipPlacedUse *placed, GError **error) {
  run->culprit = placed->slot;
  if (placed->use->place.end <
      (int)strlen(pip_settings_get_faulty_text(run->settings, placed->slot)))
    pip_error_locate(error, placed->use->place);
  return FALSE;
}

/* What a rare condition has enlarged in a used roll stays so, whatever is done with that roll. */
static gboolean pass_on_magnification(const GPtrArray *supplies, PipOutputs *outputs,
                                      PipBudget *budget, GError **error) {
  double magnification = 0;
  for (guint i = 0; i < supplies->len; i++) {
    const PipDist *used = ((const Supply *)supplies->pdata[i])->supply.dist;
    magnification = MAX(magnification, used->cut ? used->magnification : 0);
  }
  if (magnification <= 1)
    return TRUE;

  /* That of steps is from their own conditions alone. */
  PipJoint *joint = outputs->joint;
  if (joint && joint->cut) {
    double own = MAX(joint->magnification, 1);
    if (!pip_check_condition_chance(1 / own, TRUE, magnification, error))
      return FALSE;
    magnification *= own;
    joint->magnification = magnification;
  }
  for (guint i = 0; i < outputs->dists->len; i++) {
    PipNamedDist *result = outputs->dists->pdata[i];
    if (!result->dist->cut)
      continue;
    PipDist *magnified = pip_dist_magnify(result->dist, magnification, budget, error);
    if (!magnified)
      return FALSE;
    pip_dist_replace(&result->dist, magnified);
  }
  return TRUE;
}

gboolean pip_run_supplied(PipRun *run, PipRunFunc func, PipOutputs *outputs, GError **error) {
  g_autoptr(GArray) uses = pip_settings_list_uses(run->settings);
  if (uses->len == 0)
    return func(run, outputs, error);

  g_autoptr(GHashTable) known =
      run->known ? g_hash_table_ref(run->known)
                 : g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)pip_outputs_unref);
  g_autoptr(GPtrArray) supplies = g_ptr_array_new_with_free_func(supply_free);
  g_autoptr(PipBindings) knobs = pip_bindings_copy(run->knobs);
  PipRun supplied = *run;
  supplied.known = known;
  for (guint i = 0; i < uses->len; i++) {
    const PipPlacedUse *placed = &g_array_index(uses, PipPlacedUse, i);
    if (pip_bindings_find_supply(knobs, placed->use->roll, placed->use->result))
      continue;
    Supply *supply = g_new0(Supply, 1);
    supply->throws = g_array_new(FALSE, FALSE, sizeof(gint64));
    g_ptr_array_add(supplies, supply);
    if (!prepare(supply, &supplied, placed->use, error))
      return blame(run, placed, error);
    pip_bindings_supply(knobs, placed->use->roll, placed->use->result, &supply->supply);
  }

  supplied.knobs = knobs;
  gboolean done = func(&supplied, outputs, error);
  run->culprit = supplied.culprit;
  /* An errand has no results. */
  return done && (!outputs->dists || pass_on_magnification(supplies, outputs, run->budget, error));
}
