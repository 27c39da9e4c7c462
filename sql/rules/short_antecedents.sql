-- A few antecedents of each long itemset: its movable items, cut into runs of one width.
-- One row: (family, segment, {{ mass.column }}, length, only_then, movable, width, codes).
select
    family, segment, {{ mass.column }},
    {{ db.length("codes") }} as length, {{ db.length("only_then") }} as only_then, {{ db.length("movable") }} as movable,
    width,
    {{ db.descending("concat(only_if, %s)" % db.transform(db.sequence(1, "width"), "place", db.element("movable", "run * width + place"))) }} as codes
from (
    select family, segment, {{ mass.column }}, codes, only_if, only_then, movable, width,
        {{ db.explode(db.sequence(0, "least(%s, %d) - 1" % (db.divide(db.length("movable"), "width"), most_runs))) }} as run
    from (
        select family, segment, {{ mass.column }}, codes, only_if, only_then, movable, {{ db.explode(db.list(widths | join(", "))) }} as width
        from {{ parted | nest(2) }} as itemsets
        where {{ db.length("movable") }} > {{ few }}
    ) as widths
) as runs
