{# Every value that the clusters have. The lifts hold those of the regions too. #}
select distinct entry.attribute as scope, entry.value
from (select {{ db.explode("lifts") }} as entry from {{ clusters }}) as entries
