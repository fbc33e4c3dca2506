"""`pt.tune`: the smallest change to the rules that puts metrics in their target ranges."""
