select segment{% for column in by %}, cast({{ column }} as string){% endfor %} from {{ segments }}
