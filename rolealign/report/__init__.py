"""Pages, tables and figures. Users reach them through a result's `write`, `export` and `to_json`.

A result inherits `methods.result.Result`, and its `_page_maker` names the function that describes its page:

    def draw(figure):                      # an empty matplotlib figure, already in the shared style
        axes = figure.subplots()
        axes.barh(scores.index, scores["f1"], color=charts.COLORS[0])
        axes.set_xlabel("F1")

    Page(
        title="Linking",
        sections=[
            Section(
                "scores", "Scores",
                findings=["PropBank predicts the subject best."],   # also listed at the top of the page
                blocks=[
                    "A paragraph.",
                    Figure("scores", "F1 of each representation.", draw, height=2.0),
                    Table("scores", "F1 of each representation.", scores, formats={"share": ".1%"}),
                    Note("A caveat, set apart."),
                ],
            ),
            Section("spr", "Proto-roles", missing="No ratings were read; add protoroles_eng_pb.tar.gz."),
        ],
        provenance=corpus.provenance,      # its notices head the page, and the rest ends it
        settings={"seed": 0},
    )

Every string is plain text, escaped for each format. Names are unique among a page's tables, and among its
figures, and become file names. Figures are drawn only when a format needs them, so import matplotlib inside
`draw`.
"""
