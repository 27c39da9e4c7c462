select distinct attribute as scope, value
from (
    {%+ filter nest %}{% include "clusters/assignment/cells.sql" %}{% endfilter %}

) as cells
where attribute in (select scope from ({{ known | nest }}) as known)
