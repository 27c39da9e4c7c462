select count({{ column }}) from {{ rows }}
