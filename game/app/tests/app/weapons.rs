//! The weapon in hand, and what shots and blasts look like.
