select max(rows)
from (
    select count(*) as rows
    from (
        {{ entries | nest(2) }}
    ) as entries
    group by {{ db.divide("%s - (%d)" % (db.wide(key) if high - low >= 2 ** 31 or low < 0 else key, low), width) }}
) as spans
