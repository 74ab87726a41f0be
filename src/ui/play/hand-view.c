#include "ui/play/hand-view.h"

#include "ui/widgets/shown-text.h"

#define MAX_NAME_CHARACTERS 22

static GtkWidget *make_label(const char *text, const char *style) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", PIP_SHOWN_NAME(text), "valign", GTK_ALIGN_CENTER,
                   "max-width-chars", MAX_NAME_CHARACTERS, "ellipsize", PANGO_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *make_face(const PipShownPiece *piece, const char *face, const char *style) {
  GtkWidget *label = make_label(face, "piece");

  /* A lone −2 has no direction of its own. */
  gtk_widget_set_direction(label, GTK_TEXT_DIR_LTR);
  if (piece->is_card)
    gtk_widget_add_css_class(label, "playing-card");
  if (style != NULL)
    gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *make_piece(const PipShownPiece *piece) {
  GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 1);
  g_autofree char *description = pip_shown_piece_describe(piece);
  gboolean is_rtl = gtk_widget_get_direction(box) == GTK_TEXT_DIR_RTL;
  const char *style = piece->fate == PIP_PIECE_PLAIN  ? NULL
                      : piece->fate == PIP_PIECE_GONE ? "gone"
                                                      : "fresh";

  if (piece->was != NULL) {
    gtk_box_append(GTK_BOX(box), make_face(piece, piece->was, "gone"));
    gtk_box_append(GTK_BOX(box), gtk_label_new(is_rtl ? "←" : "→"));
  } else if (piece->fate == PIP_PIECE_ADDED) {
    gtk_box_append(GTK_BOX(box), gtk_label_new("+"));
  }
  gtk_box_append(GTK_BOX(box), make_face(piece, piece->face, style));
  gtk_widget_set_tooltip_text(box, PIP_SHOWN(description));
  return box;
}

void pip_lay_out_hand(GtkWidget *box, const PipShownHand *hand) {
  g_autofree char *rest = pip_shown_hand_describe_rest(hand);
  const char *kind = "";

  gtk_widget_set_parent(make_label(pip_shown_hand_get_title(hand), "caption-heading"), box);
  for (guint i = 0; i < hand->pieces->len; i++) {
    const PipShownPiece *piece = &g_array_index(hand->pieces, PipShownPiece, i);
    GtkWidget *widget = make_piece(piece);

    /* The name of a kind stays on the line of its first piece. */
    if (*piece->kind != '\0' && !g_str_equal(piece->kind, kind)) {
      GtkWidget *label = make_label(piece->kind, "dim-label");

      g_object_set(label, "margin-start", 3, "margin-end", 3, NULL);
      gtk_box_prepend(GTK_BOX(widget), label);
    }
    gtk_widget_set_parent(widget, box);
    kind = piece->kind;
  }
  if (rest != NULL)
    gtk_widget_set_parent(make_label(rest, "dim-label"), box);
}
