-- For each cluster, the values whose share among its rows most exceeds their share among all rows.
-- One row: (cluster, attribute, value, share, overall).
select cluster, attribute, value, share, overall
from (
    select *, row_number() over (partition by cluster order by share - overall desc, attribute, value) as place
    from (
        {{ shares | nest(2) }}
    ) as shares
    where share > overall
) as ranked
where place <= {{ top }}
order by cluster, place
