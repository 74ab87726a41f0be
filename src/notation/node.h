#pragma once

#include "engine/pool.h"
#include "notation/formula.h"

/* The syntax tree. A formula owns all its nodes. Every name stands for a numbered slot. */

typedef struct _PipNode PipNode;

typedef enum {
  PIP_NODE_NUMBER,
  PIP_NODE_KNOB,
  PIP_NODE_VARIABLE,
  PIP_NODE_NEGATE,
  PIP_NODE_NOT,
  PIP_NODE_ABS,
  PIP_NODE_CHAIN,  /* children joined from left to right, each but the first by its `joined_by` */
  PIP_NODE_IF,     /* condition, then, else */
  PIP_NODE_LET,    /* value, body */
  PIP_NODE_REPEAT, /* count, body */
  PIP_NODE_KILLS,  /* hit points, rounds, attacks… */
  PIP_NODE_ROUNDS, /* hit points, attacks… */
  PIP_NODE_TERM,   /* dice or a group; the children are all the formulas in it */
  PIP_NODE_READ,   /* a term or a variable bound to one, then any argument */
  PIP_NODE_ASK,    /* about a hand of the scope; the children are the formulas in its PipAsk */
  PIP_NODE_ROLL, /* a throw of another roll; its slot holds the serial number of the PipUsedRoll */
} PipNodeKind;

typedef enum {
  PIP_MODIFIER_REROLL_ONCE,
  PIP_MODIFIER_REROLL_UNTIL,
  PIP_MODIFIER_REROLL_LIMITED,
  PIP_MODIFIER_EXPLODE,
  PIP_MODIFIER_EXPLODE_ONCE,
  PIP_MODIFIER_COMPOUND,
  PIP_MODIFIER_MIN,
  PIP_MODIFIER_MAX,
  PIP_MODIFIER_KEEP_HIGHEST,
  PIP_MODIFIER_KEEP_LOWEST,
  PIP_MODIFIER_DROP_HIGHEST,
  PIP_MODIFIER_DROP_LOWEST,
  PIP_MODIFIER_SUCCESS,
  PIP_MODIFIER_FAILURE,
} PipModifierKind;

typedef struct {
  PipModifierKind kind;
  PipPlace place;
  PipOp op;
  PipNode *value; /* NULL for the default: the highest face, or one die */
  PipNode *limit; /* of a limited reroll */
  PipNode *last;  /* of a range that starts at the value, or NULL */
} PipModifier;

typedef struct {
  gint64 first, last;
  gint64 times; /* how many sides show each of these faces */
} PipFaceRange;

/* Has sides, faces or members. */
typedef struct {
  PipNode *count; /* NULL for one */
  PipNode *sides;
  GArray *faces;   /* of PipFaceRange */
  gsize n_members; /* the first children of the node */
  gboolean fate;
  GArray *modifiers; /* of PipModifier */
} PipDiceTerm;

typedef enum {
  PIP_ASK_TOTAL,  /* pool, sum(pool where …) */
  PIP_ASK_COUNT,  /* with an argument: only the pieces whose number passes the comparison */
  PIP_ASK_SYMBOL, /* pool.hit */
  PIP_ASK_HIGHEST,
  PIP_ASK_LOWEST,
  PIP_ASK_MATCHES,
  PIP_ASK_SETS,
  PIP_ASK_RUN,
  PIP_ASK_PAIRS,
} PipAskKind;

/* A reading of a hand. Hands and symbols go by their slots. */
typedef struct {
  PipAskKind kind;
  int hand;
  int other_hand; /* of pairs */
  int symbol;
  PipOp comparison;  /* of a count with an argument, and of pairs */
  PipNode *where;    /* or NULL */
  PipNode *argument; /* a value to compare with, a rank or the size of a set; or NULL */
} PipAsk;

struct _PipNode {
  PipNodeKind kind;
  PipPlace place;
  PipNode **children;
  gsize n_children;
  PipOp joined_by;

  gint64 number;
  char *name; /* as written, of a knob, variable or let */
  /* Of a knob, variable or let; of a reading that its let takes in advance; otherwise -1. */
  int slot;
  PipNode *binder; /* of a variable: its let */
  PipDiceTerm *term;
  PipAsk *ask;
  PipRollUse *use; /* of a PIP_NODE_ROLL */
  PipReadingKind reading;
  PipOp comparison;    /* of a count */
  gboolean is_rounded; /* a division inside floor(), ceil() or round() */
  gboolean of_piece;   /* a knob to which the nearest `where` around it gives its value */

  /* Set by pip_nodes_link(). */
  gboolean has_dice;
  gboolean reads_variable; /* somewhere inside, the separate dice of a variable are read */
  int *inputs;             /* the slots it reads but does not bind, in order of appearance */
  gsize n_inputs;
  guint text_hash;
  /* Of a let whose body reads separate dice: the distinct readings whose arguments are known when
   * they are rolled. */
  GPtrArray *reads;
};

struct _PipFormula {
  char *text; /* in the notation; the nodes' places are in it */
  /* Where it was written otherwise: that text, and for each byte its PipPlace there. */
  char *written;
  GArray *origins;
  PipNode *root;
  GPtrArray *nodes;
  GPtrArray *knobs;      /* names, NULL-terminated */
  GPtrArray *knob_nodes; /* the first use of each */
  GPtrArray *roll_nodes; /* each PIP_NODE_ROLL that was linked */
  int n_slots;
};

PipFormula *pip_formula_new_empty(const char *text);
/* From a place in the formula's text to that in what was written. */
PipPlace pip_formula_trace(const PipFormula *self, PipPlace place);
/* The same for an error's place. Once is enough. */
void pip_formula_trace_error(const PipFormula *self, GError **error);
PipNode *pip_node_new(PipFormula *formula, PipNodeKind kind, PipPlace place);
void pip_node_add(PipNode *self, PipNode *child);
/* Works out what each node depends on. */
void pip_nodes_link(PipNode *const *roots, gsize n_roots, PipFormula *formula);

const PipModifier *pip_term_modifier(const PipDiceTerm *self, gsize index);
/* Of a term that lists its faces. */
gint64 pip_term_count_sides(const PipDiceTerm *self);
/* TRUE where it has cs, so that its result is a count. */
gboolean pip_term_is_count(const PipDiceTerm *self);

static inline gboolean pip_node_is_joined_by(const PipNode *node, PipOp first, PipOp last) {
  return node->kind == PIP_NODE_CHAIN && node->n_children > 1 &&
         node->children[1]->joined_by >= first && node->children[1]->joined_by <= last;
}

static inline gboolean pip_node_is_comparison(const PipNode *node) {
  return pip_node_is_joined_by(node, PIP_OP_EQUAL, PIP_OP_GREATER_EQUAL);
}
