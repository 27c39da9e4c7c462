-- The {{ last_code }} commonest items of each segment, with a threshold that any pair reaches.
-- One row: (segment, last_code, min_count{% for column in mass.extra %}, min_{{ column }}{% endfor %}).
select segment, least(last_code, {{ last_code }}) as last_code, 1 as min_count{% for column in mass.extra %}, 0 as min_{{ column }}{% endfor %}

from {{ segments }}
