{# The clusters that a picture shows, with their lifts. #}
(select * from {{ table }} where cluster in ({{ numbers | join(", ") }}))
