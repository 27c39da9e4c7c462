{% from "macros/common.sql" import also %}
select segment, antecedent, consequent{{ also(columns) }}
from {{ rules }} as rules
anti join {{ redundant }} as redundant using (rule)
