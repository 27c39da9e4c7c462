-- Every prefix of some itemsets, numbered.
-- One row: (id, segment, codes, depth, is_wanted).
select {{ db.unique_id() }} as id, segment, codes, cast({{ db.length("codes") }} as int) as depth, bool_or(is_wanted) as is_wanted
from (
    select segment, {{ db.prefix("codes", "depth") }} as codes, depth = {{ db.length("codes") }} as is_wanted
    from (
        select segment, codes, {{ db.explode(db.sequence(1, db.length("codes"))) }} as depth
        from (
            select distinct segment, codes
            from {{ itemsets | nest(3) }} as itemsets
        ) as itemsets
    ) as depths
) as prefixes
group by segment, codes
