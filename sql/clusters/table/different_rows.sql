-- About how many different rows there are.
select approx_count_distinct({{ db.fingerprint(columns) }}) from {{ tuples }}
