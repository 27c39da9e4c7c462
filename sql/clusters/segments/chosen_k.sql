select k from {{ best }}
