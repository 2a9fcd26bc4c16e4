pragma solidity ^0.8.4;

/// Leaves it to the house to decide who may close it, and when.
contract Round {
    address private house = msg.sender;
    address public seller;
    address public leader;
    uint256 public top;
    bool public closed;

    constructor(address owner, uint256 reserve) {
        seller = owner;
        top = reserve;
    }

    function bid() external payable {
        require(!closed && msg.sender != seller && msg.value > top);
        if (leader != address(0)) payable(leader).transfer(top);
        leader = msg.sender;
        top = msg.value;
    }

    function finish() external {
        require(msg.sender == seller && !closed && leader != address(0));
        closed = true;
        payable(seller).transfer(top);
    }

    function cancel(address asker) external {
        require(msg.sender == house && asker == seller && !closed);
        require(leader == address(0)); // FIX
        closed = true;
    }
}

contract Hall {
    function list(uint256 reserve) external returns (Round) {
        return new Round(msg.sender, reserve);
    }

    function cancel(Round round) external {
        round.cancel(msg.sender);
    }
}
