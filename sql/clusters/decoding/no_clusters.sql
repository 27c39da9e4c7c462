-- No cluster was found, so the result has its columns and no rows.
select
    0 as cluster,
    {{ db.map(db.list("''"), db.list(db.list("''"))) }} as region,
    cast(0 as bigint) as frequency,
    0e0 as support,
    0e0 as expected,
    '' as predicate,
    {{ db.list(db.record({"attribute": "''", "value": "''", "lift": "0e0"})) }} as lifts
limit 0
