{# Every value that the clusters have. The profiles hold those of the regions too. #}
select distinct entry.attribute as scope, entry.value
from (select {{ db.explode("profile") }} as entry from {{ clusters }}) as entries
