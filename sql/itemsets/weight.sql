{% from "inputs/macros.sql" import weight_of %}
{{ weight_of("weight") }}
