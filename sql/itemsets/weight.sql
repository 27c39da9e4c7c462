{% from "macros/common.sql" import weight_of %}
{{ weight_of(units) }}
