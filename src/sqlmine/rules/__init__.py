"""Association rules: generation, measures, significance, recommendation, comparison."""
