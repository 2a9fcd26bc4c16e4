pragma solidity ^0.8.20;

contract FakeCoin {
    uint256 public supply;
}
