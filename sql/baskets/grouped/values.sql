{% from "macros/common.sql" import also %}
select value as item{{ also(by) }} from {{ dictionary }}
