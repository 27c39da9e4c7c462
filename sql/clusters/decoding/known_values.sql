{# Every value that is saved. The lifts hold those of the regions too. #}
select distinct entry.attribute as scope, entry.value
from (select {{ db.explode("lifts") }} as entry from {{ clusters }}) as entries
where entry.value is not null
