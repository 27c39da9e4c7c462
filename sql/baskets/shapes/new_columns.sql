-- Every column is to be read, but the steps name only the {{ known }} that there were.
select {{ ("A column was added to %s since this script was written; make the script again." % label) | literal }} as problem
from (describe select * from {{ source }}) as described
having count(*) > {{ known }}
