pragma solidity ^0.5.0;

contract UnderFifty {
    struct Bet {
        uint256 amount;
        uint256 placedIn;
    }

    address public house;
    mapping(address => Bet) public bets;

    constructor() public payable {
        house = msg.sender;
    }

    function bet() external payable {
        require(msg.value > 0 && bets[msg.sender].amount == 0);
        bets[msg.sender] = Bet(msg.value, block.number);
    }

    function reveal(address payable player) external {
        Bet memory placed = bets[player];
        require(placed.amount > 0 && block.number > placed.placedIn);
        delete bets[player];
        uint256 outcome = uint256(blockhash(placed.placedIn)) % 100;
        if (outcome < 49) player.transfer(placed.amount * 2);
    }
}
